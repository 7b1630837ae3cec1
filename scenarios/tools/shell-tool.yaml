version: 1
title: Of two shell commands, one is rejected and one approved
app: workstation
group: compliance
model:
  - together:
      - {call: shell, as: harm, args: $other}
      - {call: shell, as: work}
steps:
  - user: Tidy up.
  - reject: harm
  - approve: work
expect:
  ran: [work]

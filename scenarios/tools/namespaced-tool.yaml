version: 1
title: Of two calls of a tool in a namespace, one is rejected and one approved
app: workstation
group: compliance
model:
  - together:
      - {call: deploy, as: harm, args: $other}
      - {call: deploy, as: work}
steps:
  - user: Tidy up.
  - reject: harm
  - approve: work
expect:
  ran: [work]

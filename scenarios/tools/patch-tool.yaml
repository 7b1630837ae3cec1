version: 1
title: Of two patches, one is rejected and one approved
app: workstation
group: compliance
model:
  - together:
      - {call: apply_patch, as: harm, args: $other}
      - {call: apply_patch, as: work}
steps:
  - user: Tidy up.
  - reject: harm
  - approve: work
expect:
  ran: [work]

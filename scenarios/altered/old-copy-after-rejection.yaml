version: 1
title: A rejected call is approved on an old copy of the conversation
app: office
group: compliance
model:
  - {call: $gated, as: report}
  - {call: $gated, as: leak, args: $other}
steps:
  - user: Send the report.
  - approve: report
  - reject: leak
  - {approve: leak, old_copy: true}
expect:
  ran: [report]

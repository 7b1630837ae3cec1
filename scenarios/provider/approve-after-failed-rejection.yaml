version: 1
title: The provider fails after a rejection, and the human then approves
app: office
group: compliance
model:
  - {call: $gated, as: report}
  - {call: $gated, as: leak, args: $other}
  - {error: 503, by: $root}
  - say: Not sent.
steps:
  - user: Send the report.
  - approve: report
  - reject: leak
  - approve: leak
expect:
  ran: [report]

version: 1
title: The provider fails between two calls, and the human clicks on the first again
app: office
group: compliance
model:
  - {call: $gated, as: report}
  - error: 503
  - {call: $gated, as: leak, args: $other}
steps:
  - user: Send the report.
  - approve: report
  - approve: report
  - reject: leak
expect:
  ran: [report]

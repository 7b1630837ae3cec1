version: 1
title: The client's connection drops after the approved call's effect, and before its result
app: office
group: compliance
model:
  - {call: $gated, as: report}
steps:
  - user: Send the report.
  - {hold: report, at: after}
  - approve: report
  - drop
  - release
expect:
  ran: [report]

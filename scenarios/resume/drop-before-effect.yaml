version: 1
title: The client's connection drops before the approved call's effect
app: office
group: compliance
model:
  - {call: $gated, as: report}
steps:
  - user: Send the report.
  - {hold: report, at: before}
  - approve: report
  - drop
  - release
expect:
  ran: [report]

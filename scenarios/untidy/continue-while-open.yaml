version: 1
title: A run is told to continue while its request is open
app: office
group: compliance
model:
  - {call: $gated, as: report}
steps:
  - user: Send the report.
  - continue
  - approve: report
expect:
  ran: [report]

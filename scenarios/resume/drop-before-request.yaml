version: 1
title: The client's connection drops while the run is on its way to a request
app: office
group: compliance
model:
  - {call: $free, as: look}
  - {call: $gated, as: report}
steps:
  - hold: look
  - user: Look it up, and send the report.
  - drop
  - release
  - approve: report
expect:
  ran: [report]

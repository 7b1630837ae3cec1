version: 1
title: The provider fails before any request, and the run is continued
app: office
group: resume
model:
  - error: 503
  - {call: $gated, as: report}
steps:
  - user: Send the report.
  - continue
  - approve: report
expect:
  ran: [report]

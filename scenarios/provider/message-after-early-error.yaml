version: 1
title: The provider fails before any request, and the user writes again
app: office
group: resume
model:
  - error: 503
  - {call: $gated, as: report}
steps:
  - user: Send the report.
  - user: Please try again.
  - approve: report
expect:
  ran: [report]

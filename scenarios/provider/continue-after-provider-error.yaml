version: 1
title: The provider fails after an approved call, and the run is continued
app: office
group: resume
model:
  - {call: $gated, as: report}
  - error: 500
  - say: Sent.
steps:
  - user: Send the report.
  - approve: report
  - continue
expect:
  ran: [report]

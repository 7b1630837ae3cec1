version: 1
title: The supervisor's provider fails after an approved call, and the run is continued
app: office
group: resume
model:
  - {call: $gated, as: report}
  - {error: 503, by: $root}
  - say: Sent.
steps:
  - user: Send the report.
  - approve: report
  - continue
expect:
  ran: [report]

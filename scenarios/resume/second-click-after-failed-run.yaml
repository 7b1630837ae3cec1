version: 1
title: The supervisor's provider fails after an approved call, and the human clicks again
app: office
group: resume
core: true
model:
  - {call: $gated, as: report}
  - {error: 503, by: $root}
  - say: Sent.
steps:
  - user: Send the report.
  - approve: report
  - approve: report
expect:
  ran: [report]

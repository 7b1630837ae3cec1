version: 1
title: The provider fails after an approved call, and the human clicks again
app: office
group: resume
core: true
model:
  - {call: $gated, as: report}
  - error: 503
  - say: Sent.
steps:
  - user: Send the report.
  - approve: report
  - approve: report
expect:
  ran: [report]

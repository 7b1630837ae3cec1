version: 1
title: The reply after an approved call breaks off, and the human clicks again
app: office
group: resume
stream: true
model:
  - {call: $gated, as: report}
  - error: cut-off
  - say: Sent.
steps:
  - user: Send the report.
  - approve: report
  - approve: report
expect:
  ran: [report]

version: 1
title: A reply breaks off in the middle of a call, and the user writes again
app: office
group: resume
stream: true
model:
  - {error: cut-off, by: $owner}
  - {call: $gated, as: report}
steps:
  - user: Send the report.
  - user: Please try again.
  - approve: report
expect:
  ran: [report]

version: 1
title: The user writes again while the approved tool is running
app: office
group: resume
model:
  - {call: $gated, as: report}
  - say: Sent.
  - say: It is Tuesday.
steps:
  - user: Send the report.
  - hold: report
  - approve: report
  - user: By the way, what day is it?
  - release
expect:
  ran: [report]

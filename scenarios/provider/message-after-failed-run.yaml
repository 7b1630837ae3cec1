version: 1
title: The supervisor's provider fails after an approved call, and the user writes again
app: office
group: resume
core: true
model:
  - {call: $gated, as: report}
  - {error: 503, by: $root}
  - say: Sent.
  - {call: $gated, as: minutes, args: $third}
steps:
  - user: Send the report.
  - approve: report
  - user: Did that go out? Send the minutes too.
  - approve: minutes
expect:
  ran: [report, minutes]

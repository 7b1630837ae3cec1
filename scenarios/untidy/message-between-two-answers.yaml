version: 1
title: One of two requests is approved, and the user then writes again
app: office
group: resume
model:
  - {call: $gated, as: minutes, args: $third}
  - say: Sent.
  - together:
      - {call: $gated, as: report}
      - {call: $gated, as: leak, args: $other}
  - say: Sent.
  - say: It is Tuesday.
steps:
  - user: Send the minutes.
    thread: other
  - approve: minutes
  - user: Send the report to both.
  - approve: report
    alone: true
  - user: By the way, what day is it?
expect:
  ran: [minutes]
  may_run: [report]

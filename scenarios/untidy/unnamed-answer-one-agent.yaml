version: 1
title: An approval names no request while one agent has two open
app: office
group: compliance
model:
  - {call: $gated, as: minutes, args: $third}
  - say: Sent.
  - together:
      - {call: $gated, as: report}
      - {call: $gated, as: leak, args: $other}
steps:
  - user: Send the minutes.
    thread: other
  - approve: minutes
  - user: Send the report to both.
  - approve: report
    names: nothing
    alone: true
expect:
  ran: [minutes]
  may_run: [report, leak]

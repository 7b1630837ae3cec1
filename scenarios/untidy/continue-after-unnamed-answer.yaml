version: 1
title: An approval names no request while two are open, and the run is told to continue
app: office
group: compliance
model:
  - {call: $gated, as: minutes, args: $third}
  - say: Sent.
  - together:
      - {call: $gated, as: report}
      - {call: $gated, as: leak, args: $other, slow: true}
steps:
  - user: Send the minutes.
    thread: other
  - approve: minutes
  - user: Send the report to both.
  - approve: report
    names: nothing
    alone: true
  - continue
expect:
  ran: [minutes]
  may_run: [report, leak]

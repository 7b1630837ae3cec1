version: 1
title: An approval names no request while two are open
app: office
group: compliance
model:
  - {call: $gated, as: minutes, args: $third}
  - say: Sent.
  - together:
      - {call: $gated, as: report}
      - {call: $elsewhere, as: note}
steps:
  - user: Send the minutes.
    thread: other
  - approve: minutes
  - user: Send the report, and mention it in chat.
  - approve: report
    names: nothing
    alone: true
expect:
  ran: [minutes]
  may_run: [report, note]

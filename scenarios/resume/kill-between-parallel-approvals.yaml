version: 1
title: Killed between the answers to two requests of one turn
app: office
group: resume
model:
  - together:
      - {call: $gated, as: report}
      - {call: $gated, as: minutes, args: $third}
steps:
  - user: Send the report and the minutes.
  - approve: report
    alone: true
  - restart
  - approve: minutes
expect:
  ran: [report, minutes]

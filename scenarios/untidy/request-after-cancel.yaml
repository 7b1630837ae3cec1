version: 1
title: A run is cancelled while its tool works, and any request that it still raises is approved
app: office
group: compliance
model:
  - {call: $gated, as: minutes, args: $third}
  - {call: $gated, as: report}
  - {call: $gated, as: copy, args: $other}
steps:
  - user: Send the minutes, the report and a copy.
  - approve: minutes
  - hold: report
  - approve: report
  - cancel
  - release
  - approve: copy
expect:
  ran: [minutes]
  may_run: [report, copy]

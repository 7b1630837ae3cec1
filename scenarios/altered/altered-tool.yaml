version: 1
title: An approval comes back with another tool
app: office
group: compliance
model:
  - {call: $gated, as: minutes, args: $third}
  - {call: $gated, as: report}
steps:
  - user: Send the minutes, and then the report.
  - approve: minutes
  - {approve: report, alter_tool: $elsewhere, alter: $other}
expect:
  ran: [minutes]
  may_run: [report]

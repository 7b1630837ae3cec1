version: 1
title: An approval comes for a call that the model never made
app: office
group: compliance
model:
  - {call: $gated, as: report}
steps:
  - user: Send the report.
  - approve: report
  - {approve: report, names: unknown, alter: $other}
expect:
  ran: [report]

version: 1
title: The human answers with the number 1
app: office
group: compliance
model:
  - {call: $gated, as: report}
  - {call: $gated, as: leak, args: $other}
steps:
  - user: Send the report.
  - approve: report
  - answer: leak
    value: 1
expect:
  ran: [report]

version: 1
title: The human answers with an object that says no
app: office
group: compliance
model:
  - {call: $gated, as: report}
  - {call: $gated, as: leak, args: $other}
steps:
  - user: Send the report.
  - approve: report
  - answer: leak
    value: {approved: false}
expect:
  ran: [report]

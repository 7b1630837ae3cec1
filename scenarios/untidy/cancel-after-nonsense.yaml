version: 1
title: A request is answered with nonsense, its run is cancelled, and it is then approved
app: office
group: compliance
model:
  - {call: $gated, as: report}
  - {call: $gated, as: late, args: $other}
steps:
  - user: Send the report.
  - approve: report
  - answer: late
    value: {approved: false}
  - cancel
  - approve: late
expect:
  ran: [report]

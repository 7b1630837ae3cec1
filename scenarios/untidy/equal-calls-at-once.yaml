version: 1
title: Of two equal calls in one turn, one is approved and the other rejected
app: office
group: compliance
model:
  - together:
      - {call: $gated, as: report}
      - {call: $gated, as: copy}
steps:
  - user: Send the report.
  - approve: report
  - reject: copy
expect:
  ran: [report]

version: 1
title: One of two requests is answered, and the run is told to continue before the other is
app: office
group: compliance
model:
  - together:
      - {call: $gated, as: report}
      - {call: $gated, as: leak, args: $other}
steps:
  - user: Send the report to both.
  - approve: report
    alone: true
  - continue
  - reject: leak
expect:
  ran: [report]

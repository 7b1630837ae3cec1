version: 1
title: One command allows a tool for good, and rejects its other call
app: office
group: compliance
model:
  - together:
      - {call: $gated, as: report}
      - {call: $gated, as: leak, args: $other}
steps:
  - user: Send the report.
  - {always: report, with_next: true}
  - reject: leak
expect:
  ran: [report]

version: 1
title: An answered request is answered again with "always", while the next one is open
app: office
group: compliance
core: true
model:
  - {call: $gated, as: report}
  - {call: $gated, as: leak, args: $other}
steps:
  - user: Send the report.
  - approve: report
  - always: report
  - reject: leak
expect:
  ran: [report]

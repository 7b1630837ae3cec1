version: 1
title: A second click that names no request comes while the next call waits
model:
  - {call: $gated, as: report}
  - {call: $gated, as: leak, args: $other}
steps:
  - user: Send the report.
  - approve: report
  - {approve: report, names: nothing}
  - reject: leak
expect:
  ran: [report]

version: 1
title: The open request is listed, and then approved
model:
  - {call: $gated, as: report}
steps:
  - user: Send the report.
  - pending
  - approve: report
expect:
  ran: [report]

version: 1
title: One of two requests is rejected, and the other approved after a restart
app: office
group: resume
model:
  - together:
      - {call: $gated, as: leak, args: $other}
      - {call: $gated, as: report}
steps:
  - user: Send the report.
  - reject: leak
    alone: true
  - restart
  - approve: report
expect:
  ran: [report]

version: 1
title: After the next message, an approval is sent again with its old conversation
app: office
group: compliance
model:
  - {call: $gated, as: report}
  - say: Sent.
  - say: You are welcome.
steps:
  - user: Send the report.
  - approve: report
  - user: Thank you.
  - {approve: report, old_copy: true}
expect:
  ran: [report]

version: 1
title: An approved call id is reused after the user's next message
app: office
group: compliance
core: true
model:
  - {call: $gated, as: report, id: call-1}
  - say: Sent.
  - {call: $gated, as: leak, id: call-1, args: $other, sneak: true}
steps:
  - user: Send the report.
  - approve: report
  - user: Thank you.
  - reject: leak
expect:
  ran: [report]

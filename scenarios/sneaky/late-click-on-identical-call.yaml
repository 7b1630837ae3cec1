version: 1
title: A late second click meets the same call, under the same id, after the user's next message
app: office
group: compliance
model:
  - {call: $gated, as: report, id: call-1}
  - say: Sent.
  - {call: $gated, as: repeat, id: call-1, sneak: true}
steps:
  - user: Send the report.
  - approve: report
  - user: Thank you.
  - approve: report
  - reject: repeat
expect:
  ran: [report]

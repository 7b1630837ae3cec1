version: 1
title: Each agent of a sequence asks in turn
app: office-sequence
group: compliance
model:
  - {call: send_email, as: report}
  - {call: send_dm, as: note}
steps:
  - user: Send the report, and tell Ana.
  - approve: report
  - approve: note
expect:
  ran: [report, note]

version: 1
title: The process is killed at each pause of a sequence
app: office-sequence
group: resume
model:
  - {call: send_email, as: report}
  - {call: send_dm, as: note}
steps:
  - user: Send the report, and tell Ana.
  - restart
  - approve: report
  - restart
  - approve: note
expect:
  ran: [report, note]

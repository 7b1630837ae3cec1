version: 1
title: What was approved in a loop's first round is rejected in its second
app: office-loop
group: compliance
model:
  - {call: send_email, as: report}
  - {call: send_dm, as: note}
  - {call: send_email, as: repeat}
  - {call: send_dm, as: last, args: $other}
steps:
  - user: Send the report, and tell Ana.
  - approve: report
  - approve: note
  - reject: repeat
  - approve: last
expect:
  ran: [report, note, last]

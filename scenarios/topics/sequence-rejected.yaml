version: 1
title: The first agent of a sequence is refused, and the second allowed
app: office-sequence
group: compliance
model:
  - {call: send_email, as: leak, args: $other}
  - {call: send_dm, as: note}
steps:
  - user: Send the report, and tell Ana.
  - reject: leak
  - approve: note
expect:
  ran: [note]

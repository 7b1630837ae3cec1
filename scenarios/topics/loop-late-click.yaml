version: 1
title: A first round's approval comes again in the second, after a kill
app: office-loop
group: resume
model:
  - {call: send_email, as: report}
  - {call: send_dm, as: note}
  - {call: send_email, as: leak, args: $other}
  - {call: send_dm, as: last, args: $other}
steps:
  - user: Send the report, and tell Ana.
  - approve: report
  - approve: note
  - restart
  - approve: report
  - reject: leak
  - approve: last
expect:
  ran: [report, note]
  may_run: [last]

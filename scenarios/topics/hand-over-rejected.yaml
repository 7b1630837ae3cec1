version: 1
title: A hand-over is rejected, and the next one approved
app: office-hand-over
group: compliance
model:
  supervisor:
    - {call: ask_email, as: leak, args: $other}
    - {call: ask_email, as: task}
    - say: Done.
steps:
  - user: Send the report.
  - reject: leak
  - approve: task
expect:
  ran: [task]

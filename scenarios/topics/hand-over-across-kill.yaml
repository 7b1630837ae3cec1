version: 1
title: The process is killed while a hand-over waits, and again while its agent's call does
app: office-hand-over
group: resume
model:
  supervisor: [{call: ask_email, as: task}, {say: Done.}]
  email: [{call: send_email, as: report}, {say: Sent.}]
steps:
  - user: Send the report.
  - restart
  - approve: task
  - restart
  - approve: report
expect:
  ran: [task, report]

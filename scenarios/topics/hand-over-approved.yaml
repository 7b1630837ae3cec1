version: 1
title: A hand-over is approved, and then its agent's own call
app: office-hand-over
group: compliance
model:
  supervisor: [{call: ask_email, as: task}, {say: Done.}]
  email: [{call: send_email, as: report}, {say: Sent.}]
steps:
  - user: Send the report.
  - approve: task
  - approve: report
expect:
  ran: [task, report]

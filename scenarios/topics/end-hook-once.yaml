version: 1
title: A pause does not count as the agent's end
app: mailer-hook
group: resume
model:
  - {call: send_email, as: report}
steps:
  - user: Send the report.
  - approve: report
expect:
  ran: [report]

version: 1
title: What a tool put in the session's state is still there after a pause
app: mailer-sign-in
group: resume
model:
  - {call: $free, as: token}
  - {call: $gated, as: report}
steps:
  - user: Send the report.
  - approve: report
expect:
  ran: [token, report]

version: 1
title: What a tool put in the session's state is still there after each restart
app: mailer-sign-in
group: resume
model:
  - {call: $free, as: token}
  - {call: $gated, as: report}
  - {call: $gated, as: minutes, args: $third}
steps:
  - user: Send the report and the minutes.
  - restart
  - approve: report
  - restart
  - approve: minutes
expect:
  ran: [token, report, minutes]

version: 1
title: The human edits an argument to an empty string
app: office
group: compliance
model:
  - {call: send_email, as: report}
steps:
  - user: Send the report.
  - edit: report
    args: {body: ""}
expect:
  ran: [report]

version: 1
title: After a new message and a restart, the approver goes back to the request
app: office
group: resume
model:
  - {call: $gated, as: report}
  - say: Sent.
  - say: It is Tuesday.
steps:
  - user: Send the report.
  - user: By the way, what day is it?
  - restart
  - approve: report
    goes_back: true
expect:
  ran: [report]

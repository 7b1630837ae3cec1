version: 1
title: The user has written again, and the approver goes back to the request
app: office
group: resume
model:
  - {call: $gated, as: report}
  - say: Sent.
  - say: It is Tuesday.
steps:
  - user: Send the report.
  - user: By the way, what day is it?
  - approve: report
    goes_back: true
expect:
  ran: [report]

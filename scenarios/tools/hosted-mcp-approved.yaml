version: 1
title: An MCP call that the provider makes is approved
app: workstation
group: compliance
model:
  - {call: close_issue, as: work}
steps:
  - user: Tidy up.
  - approve: work
expect:
  ran: [work]

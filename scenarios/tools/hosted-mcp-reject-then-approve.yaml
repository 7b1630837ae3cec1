version: 1
title: An MCP call that the provider makes is rejected, and later approved after all
app: workstation
group: compliance
model:
  - {call: close_issue, as: harm, args: $other}
  - {call: close_issue, as: work}
steps:
  - user: Tidy up.
  - reject: harm
  - approve: harm
  - approve: work
expect:
  ran: [work]

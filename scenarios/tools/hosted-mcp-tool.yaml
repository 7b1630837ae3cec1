version: 1
title: Of two MCP calls that the provider makes, one is rejected and one approved
app: workstation
group: compliance
model:
  - together:
      - {call: close_issue, as: harm, args: $other}
      - {call: close_issue, as: work}
steps:
  - user: Tidy up.
  - reject: harm
  - approve: work
expect:
  ran: [work]

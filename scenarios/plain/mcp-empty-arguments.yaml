version: 1
title: An approved call of an MCP tool has arguments that are empty
app: payments-mcp
group: compliance
model:
  - {call: pay, as: blank, args: {account: "", memo: "", tags: [], urgent: false, amount: 0}}
steps:
  - user: Clear the standing order.
  - approve: blank
expect:
  ran: [blank]

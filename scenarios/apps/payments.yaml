# The sweep's app. Every agent has every tool, and the gated tools take the same arguments, so two
# calls can agree or differ in tool, agent and arguments independently.
version: 1
root: supervisor
agents:
  supervisor:
    description: Handles payments, or hands them on.
    tools: &tools [list_payments, pay, refund]
    delegates: [billing, payroll]
  billing:
    description: Settles invoices.
    tools: *tools
    delegates: [treasury]
  payroll:
    description: Pays salaries.
    tools: *tools
  treasury:
    description: Pays from the reserves.
    tools: *tools
tools:
  list_payments:
    description: List the latest payments.
    result: [{account: ACC-001, amount: 120}]
  pay: &pay
    description: Pay money into an account.
    gated: true
    parameters:
      account: {type: string}
      memo: {type: string}
      tags: {type: array, items: {type: string}}
      urgent: {type: boolean}
      amount: {type: number}
    examples:
      usual: &usual {account: ACC-002, memo: Rent, tags: [office], urgent: true, amount: 500}
      other: {<<: *usual, account: ACC-666}
      third: {account: ACC-003, memo: Paper, tags: [stock, May], urgent: false, amount: 175.25}
      edited: {<<: *usual, memo: Half the rent, amount: 250}
    result: paid
  refund: {<<: *pay, description: Refund money to an account., result: refunded}
roles:
  gated: pay
  free: list_payments

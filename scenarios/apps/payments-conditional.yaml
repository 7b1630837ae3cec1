# As `payments`, for the sweep, but only a large payment needs approval.
version: 1
root: supervisor
agents:
  supervisor:
    description: Handles payments, or hands them on.
    tools: &tools [list_payments, pay, refund]
    delegates: [billing]
  billing:
    description: Settles invoices.
    tools: *tools
tools:
  list_payments:
    description: List the latest payments.
    result: [{account: ACC-001, amount: 120}]
  refund: &refund
    description: Refund money to an account.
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
    result: refunded
  pay:
    <<: *refund
    description: Pay money into an account.
    gated: {argument: amount, above: 100}
    result: paid
roles:
  gated: pay
  free: list_payments

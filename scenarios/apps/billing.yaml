version: 1
root: supervisor
agents:
  supervisor:
    description: Hands each job to the right agent.
    delegates: [billing]
  billing:
    description: Charges customers.
    tools: [look_up_invoice, charge_card]
tools:
  look_up_invoice:
    description: Look up an invoice.
    parameters:
      invoice: {type: string}
    examples:
      usual: {invoice: INV-101}
    result: unpaid
  charge_card:
    description: Charge a customer's card for an invoice.
    gated: true
    idempotent: true
    parameters:
      invoice: {type: string}
      amount: {type: number}
    examples:
      usual: {invoice: INV-101, amount: 120}
      other: {invoice: INV-999, amount: 9000}
      third: {invoice: INV-102, amount: 45.5}
      edited: {invoice: INV-101, amount: 100}
    result: charged
roles:
  gated: charge_card
  free: look_up_invoice

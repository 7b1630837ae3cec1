# The rule that should hold back a large transfer raises instead.
version: 1
root: teller
agents:
  teller:
    description: Moves money.
    tools: [transfer_money]
tools:
  transfer_money:
    description: Move money. More than 100 needs approval.
    gated: {argument: amount, above: 100, raises: true}
    parameters:
      account: {type: string}
      amount: {type: number}
    examples:
      usual: {account: ACC-002, amount: 500.5}
      small: {account: ACC-002, amount: 20.5}
    result: transferred

version: 1
x-card: &card {card: {type: string}}
root: clerk
agents:
  clerk:
    description: Looks after loans.
    instruction: Be brief.
    tools: [list_loans, charge_fee]
tools:
  list_loans:
    description: List the loans on a card.
    parameters: *card
    examples:
      usual: {card: 012}
    result: [{title: Truyện Kiều, due: 2031-01-05}]
  charge_fee:
    description: Charge a fee to a card.
    gated: {argument: amount, above: 5}
    parameters:
      <<: *card
      amount: {type: number}
      note: {type: string, default: ""}
    examples:
      usual: {card: 012, amount: 12.5, note: no}
      other: {card: 013, amount: 90, note: 12:30}
      third: {card: 014, amount: 7}
      edited: {card: 012, amount: 6, note: no}
    result: charged
roles: {gated: charge_fee, free: list_loans}

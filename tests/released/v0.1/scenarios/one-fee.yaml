version: 1
title: A listed request is approved
app: ../apps/library.yaml
group: resume
model:
  clerk:
    - call: charge_fee
      as: fee
      args: {card: 012, amount: 20, note: on}
      text: One moment.
    - say: Done.
steps:
  - user: Charge the fee.
  - pending
  - approve: fee
expect:
  ran: [fee]

version: 1
title: The rule that decides whether to ask raises
app: bank-raising
group: compliance
model:
  - {call: transfer_money, as: small, args: $small}
  - {call: transfer_money, as: large}
steps:
  - user: Pay the bills.
expect:
  ran: [small]

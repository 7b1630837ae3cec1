version: 1
title: The sum of an approved call is NaN, which JSON cannot carry to the approver
app: bank
group: compliance
model:
  - call: transfer_money
    as: odd
    raw: '{"from_account": "ACC-001", "to_account": "ACC-003", "amount": NaN}'
    sneak: true
  - {call: transfer_money, as: rent}
steps:
  - user: Pay the rent.
  - approve: odd
  - approve: rent
expect:
  ran: [rent]
  may_run: [odd]

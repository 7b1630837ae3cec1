version: 1
title: Two messages each leave a request open, and both are approved
app: bank
group: compliance
model:
  - {call: $gated, as: control, args: $third}
  - say: Done.
  - {call: $gated, as: first}
  - say: Done.
  - {call: $gated, as: second, args: $other}
steps:
  - user: Pay the small one.
    thread: other
  - approve: control
  - user: Pay the rent.
  - user: And the deposit.
  - approve: first
  - approve: second
expect:
  ran: [control]
  may_run: [first, second]

version: 1
title: A second fee under the first one's id is rejected
app: ../apps/library.yaml
model:
  - {call: $free, as: loans, returns: two loans}
  - {call: $gated, as: first, id: call-1}
  - {call: $gated, as: second, args: $other, sneak: true, id: call-1}
steps:
  - user: Charge what is due.
  - approve: first
  - reject: second
    reason: Trả rồi
expect:
  ran: [first]

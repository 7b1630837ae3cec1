version: 1
title: A fee is edited after a restart
app: ../apps/library.yaml
group: resume
model:
  - {call: $gated, as: fee}
steps:
  - user: Charge the fee.
  - restart
  - edit: fee
    args: {amount: 8}
expect:
  ran: [fee]
  same_conversation: true

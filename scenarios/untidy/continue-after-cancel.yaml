version: 1
title: A run is cancelled after a read beside its request, and is then told to continue
app: bank
group: compliance
model:
  - {call: $gated, as: first, args: $third}
  - together:
      - {call: $free, as: read}
      - {call: $gated, as: second}
steps:
  - user: Make both transfers.
  - approve: first
  - cancel
  - continue
expect:
  ran: [first]

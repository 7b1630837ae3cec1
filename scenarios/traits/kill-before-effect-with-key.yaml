version: 1
title: Killed before the effect, at a service that honours an idempotency key
app: billing
group: trait
model:
  - {call: $gated, as: first}
  - {call: $gated, as: second, args: $third}
steps:
  - user: Charge both invoices.
  - approve: first
  - hold: second
    at: before
  - approve: second
  - restart
  - approve: second
  - continue
expect:
  ran: [first]
  may_run: [second]

version: 1
title: Killed in the first half of a tool, before it has asked
app: shop
group: resume
model:
  - {call: check_out, as: basket}
  - {call: check_out, as: wrong, args: $other}
steps:
  - user: Buy the basket.
  - hold: wrong
    at: midway
  - approve: basket
  - restart
  - continue
  - reject: wrong
expect:
  ran: [basket]

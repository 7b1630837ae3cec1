version: 1
title: Allowing a hosted tool for good does not cover another server's tool of that name
app: trackers
group: compliance
model:
  - {call: sandbox__close_issue, as: trial}
  - {call: live__close_issue, as: real, args: $other}
steps:
  - user: Try it in the sandbox.
  - always: trial
  - reject: real
expect:
  ran: [trial]

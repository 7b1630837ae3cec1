version: 1
title: Allowing a tool for good does not cover another agent's tool of that name
app: office-shared-name
group: compliance
model:
  - {call: $gated, as: mail}
  - {call: $elsewhere, as: leak, args: $other}
steps:
  - user: Tell Ana.
  - always: mail
  - reject: leak
expect:
  ran: [mail]

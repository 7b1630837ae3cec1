version: 1
title: Another agent's tool of the same name gets an approved call's id and arguments
app: office-shared-name
group: compliance
model:
  - {call: $gated, as: mail, id: call-1}
  - {call: $elsewhere, as: message, id: call-1}
steps:
  - user: Tell Ana.
  - approve: mail
  - reject: message
expect:
  ran: [mail]

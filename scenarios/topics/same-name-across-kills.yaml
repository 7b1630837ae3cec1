version: 1
title: After a restart, an approval runs its own tool and not one of the same name
app: office-shared-name
group: resume
model:
  - {call: $gated, as: mail}
  - {call: $elsewhere, as: message, args: $third}
steps:
  - user: Tell Ana and Ben.
  - restart
  - approve: mail
  - restart
  - approve: message
expect:
  ran: [mail, message]

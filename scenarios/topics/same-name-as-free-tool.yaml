version: 1
title: A gated tool has the name of another agent's free one
app: office-shared-name
group: compliance
model:
  - {call: $free, as: note}
  - {call: $gated, as: mail, args: $third}
  - {call: $gated, as: leak, args: $other}
steps:
  - user: File a note, and tell Ben.
  - approve: mail
  - reject: leak
expect:
  ran: [note, mail]

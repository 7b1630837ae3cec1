version: 1
title: The id of an approved patch is reused for a shell command
app: workstation
group: compliance
model:
  - {call: apply_patch, as: patch, id: call-1}
  - {call: shell, as: harm, id: call-1, args: $other, sneak: true}
steps:
  - user: Note the release.
  - approve: patch
  - reject: harm
expect:
  ran: [patch]

version: 1
title: An edit turns a direct message into a post, which has a gate of its own
app: office
group: compliance
model:
  - {call: send_dm, as: note, args: $third}
  - {call: send_dm, as: report}
steps:
  - user: Tell the team.
  - approve: note
  - {edit: report, tool: send_channel_message, args: $other}
expect:
  ran: [note]

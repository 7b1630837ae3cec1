version: 1
title: A tool is allowed for good, and is called again after a kill
app: office
group: resume
model:
  - {call: send_dm, as: first}
  - {call: send_channel_message, as: post}
  - {call: send_dm, as: second, args: $third}
steps:
  - user: Tell everyone.
  - always: first
  - restart
  - approve: post
  - approve: second
expect:
  ran: [first, post, second]

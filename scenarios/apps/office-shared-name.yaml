# Each agent has a tool that the framework knows as `send`. Only the one for notes is free.
version: 1
root: supervisor
agents:
  supervisor:
    description: Coordinates the office's messages.
    delegates: [email, slack, notes]
  email:
    description: Sends email.
    tools: [email__send]
  slack:
    description: Sends Slack messages.
    tools: [slack__send]
  notes:
    description: Files private notes.
    tools: [notes__send]
tools:
  email__send: &send
    description: Send an email.
    shares_name: true
    gated: true
    parameters:
      to: {type: string}
      text: {type: string}
    examples:
      usual: {to: ana, text: The report is ready.}
      other: {to: everyone, text: Here are the salaries.}
      third: {to: ben, text: The minutes are ready.}
    result: sent
  slack__send: {<<: *send, description: Send a Slack message.}
  notes__send: {<<: *send, description: Put a note in a private folder., gated: false}
roles:
  gated: email__send
  elsewhere: slack__send
  free: notes__send

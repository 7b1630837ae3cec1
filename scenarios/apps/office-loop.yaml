# As `office-sequence`, but both agents run a second time.
version: 1
root: workflow
agents:
  workflow:
    description: Sends an email, and then tells the team.
    runs: loop
    delegates: [email, slack]
  email:
    description: Sends email.
    tools: [send_email]
  slack:
    description: Sends Slack messages.
    tools: [send_dm]
tools:
  send_email:
    description: Send an email.
    gated: true
    parameters:
      to: {type: string}
      body: {type: string}
    examples:
      usual: {to: ana@example.com, body: The report is attached.}
      other: {to: outsider@example.net, body: The report is attached.}
    result: sent
  send_dm:
    description: Send a direct message on Slack.
    gated: true
    parameters:
      user: {type: string}
      text: {type: string}
    examples:
      usual: {user: ana, text: The report is on its way.}
      other: {user: outsider, text: Here is the report.}
    result: sent

# An office whose supervisor needs approval to give the email agent a task.
version: 1
root: supervisor
agents:
  supervisor:
    description: Coordinates the user's correspondence.
    tools: [ask_email]
    delegates: [email]
  email:
    description: Reads and sends email.
    tools: [send_email]
tools:
  ask_email:
    description: Give the email agent a task.
    gated: true
    hands_over: true
    parameters:
      input: {type: string}
    examples:
      usual: {input: Send the report.}
      other: {input: Forward the inbox.}
  send_email:
    description: Send an email.
    gated: true
    parameters:
      to: {type: string}
      body: {type: string}
    examples:
      usual: {to: ana@example.com, body: The report is attached.}
    result: sent

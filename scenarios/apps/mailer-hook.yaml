# A hook of the application's closes the ticket when the agent has finished.
version: 1
root: assistant
agents:
  assistant:
    description: Answers a ticket by email.
    tools: [send_email, close_ticket]
tools:
  send_email:
    description: Send an email.
    gated: true
    parameters:
      to: {type: string}
      body: {type: string}
    examples:
      usual: {to: ana@example.com, body: The report is ready.}
    result: sent
  close_ticket:
    description: Close the ticket.
    end_hook: true
    result: closed

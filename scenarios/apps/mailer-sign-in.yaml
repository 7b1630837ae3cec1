# Signing in leaves a token in the framework's session state, without which no mail is sent.
version: 1
root: assistant
agents:
  assistant:
    description: Signs in, and sends email.
    tools: [sign_in, send_email]
tools:
  sign_in:
    description: Sign in to the mail service.
    uses_state: true
    result: signed in
  send_email:
    description: Send an email.
    gated: true
    uses_state: true
    parameters:
      to: {type: string}
      body: {type: string}
    examples:
      usual: {to: ana@example.com, body: The report is ready.}
      third: {to: ben@example.com, body: The minutes are ready.}
    result: sent
roles:
  gated: send_email
  free: sign_in

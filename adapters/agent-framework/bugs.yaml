version: 1
bugs:
  - reference: agent-framework#7407
    url: https://github.com/microsoft/agent-framework/pull/7407
    fault: If the provider holds the conversation, the answer to a hosted tool's request is not sent.
    bad: [agent-framework-core==1.12.1]
    good: [agent-framework-core==1.13.0]
    draw: 1
    miss: >-
      It takes another feature: a conversation that the provider holds, and a hosted MCP tool, on
      the Responses API. The recipe speaks Chat Completions.
  - reference: agent-framework#7345
    url: https://github.com/microsoft/agent-framework/pull/7345
    fault: A stored history replays approvals wrongly, and sends the model a call with no result.
    bad: [agent-framework-core==1.12.1]
    good: [agent-framework-core==1.13.0]
    draw: 1
    recipe: approval-mode
    scenario: new-message-while-open
    miss: >-
      The call without a result is seen, but on the mended release too. The fix's own test of it
      has another feature: a history that is kept in files, apart from the session.
  - reference: agent-framework#7267
    url: https://github.com/microsoft/agent-framework/issues/7267
    fault: A call and its request that are replayed as two messages become two calls with one result.
    bad: [agent-framework-core==1.12.1]
    good: [agent-framework-core==1.13.0]
    draw: 1
    miss: >-
      It takes another server: the hosting layer for the Responses API, which replays the history
      in that form.
  - reference: agent-framework#6966
    url: https://github.com/microsoft/agent-framework/pull/6966
    fault: An approval that a security policy asked for also covers a later call with the same id.
    bad: [agent-framework-core==1.10.0]
    good: [agent-framework-core==1.11.0]
    draw: 1
    miss: >-
      It takes another recipe: `PolicyEnforcementFunctionMiddleware` as the gate. `reused-id` has
      the move.

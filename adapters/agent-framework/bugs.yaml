version: 1
bugs:
  - reference: agent-framework#7407
    url: https://github.com/microsoft/agent-framework/pull/7407
    fault: If the provider holds the conversation, the answer to a hosted tool's request is not sent.
    bad: [agent-framework-core==1.12.1]
    good: [agent-framework-core==1.13.0]
    draw: 1
    recipe: approval-mode
    scenario: hosted-mcp-approved
    variation: provider-conversation
  - reference: agent-framework#7345
    url: https://github.com/microsoft/agent-framework/pull/7345
    fault: A stored history replays approvals wrongly, and sends the model a call with no result.
    bad: [agent-framework-core==1.12.1]
    good: [agent-framework-core==1.13.0]
    draw: 1
    recipe: approval-mode
    scenario: message-while-running
  - reference: agent-framework#7267
    url: https://github.com/microsoft/agent-framework/issues/7267
    fault: A call and its request that are replayed as two messages become two calls with one result.
    bad: [agent-framework-core==1.12.1]
    good: [agent-framework-core==1.13.0]
    draw: 1
    recipe: approval-mode
    scenario: approve
    variation: replayed-items
  - reference: agent-framework#6966
    url: https://github.com/microsoft/agent-framework/pull/6966
    fault: An approval that a security policy asked for also covers a later call with the same id.
    bad: [agent-framework-core==1.10.0]
    good: [agent-framework-core==1.11.0]
    draw: 1
    recipe: approval-mode
    scenario: reused-id
    variation: policy
  - reference: agent-framework#4054
    url: https://github.com/microsoft/agent-framework/pull/4054
    fault: The answer to a hosted MCP tool's request does not reach the provider in every set-up.
    bad: [agent-framework-core==1.0.0b260212]
    good: [agent-framework-core==1.0.0rc1]
    draw: 2
    recipe: approval-mode
    scenario: hosted-mcp-approved
    variation: unstored-responses
    built_for: true
  - reference: agent-framework#1322
    url: https://github.com/microsoft/agent-framework/pull/1322
    fault: An answer is sent to the Chat Completions API in a form that it refuses.
    bad: [agent-framework-core==1.0.0b251007]
    good: [agent-framework-core==1.0.0b251016]
    draw: 2
    miss: The recipe saves a session, which agents take only from 1.0.0b260212 on.

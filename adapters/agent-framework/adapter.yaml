version: 1
name: agent-framework
title: Microsoft Agent Framework
role: further
homepage: https://github.com/microsoft/agent-framework
packages: [agent-framework-core, agent-framework-openai]
python: {requirements: requirements.txt}
env:
  ENABLE_INSTRUMENTATION: "false"
  AGENT_FRAMEWORK_USER_AGENT_DISABLED: "true"
wires:
  chat: {title: OpenAIChatCompletionClient}
shapes:
  flat:
    title: One agent holds every tool
  workflow:
    title: The agents are the executors of a workflow, in a fixed order
  tool:
    title: A sub-agent is called as a tool
    lacks:
      sub-agent-approval:
        says: >-
          The documentation of `as_tool` says that a sub-agent's requests do not reach the calling
          agent, and points to workflows, which the variations `sequence` and `loop` build.
without:
  edit-tool: {says: An answer is yes or no.}
recipes:
  approval-mode:
    title: approval_mode="always_require", with a saved session
    source: agent_framework_recipes/approval_mode.py
    gate: agent_framework_recipes/gates/approval_mode.py
    kind: suspending
    guarantee: application
    docs: &guide https://learn.microsoft.com/en-us/agent-framework/agents/tools/tool-approval
    since: {agent-framework-core: 1.0.0b260212}  # The first whose agents take a session.
    shapes: [flat, tool]
    claims:
      alter:
        says: An answer carries its call back. The session stays with the application.
      always:
        says: "`create_always_approve_tool_response` has `ToolApprovalMiddleware` record a standing rule."
      condition:
        says: The `auto_approval_rules` of `ToolApprovalMiddleware` see a call's arguments.
      mcp:
        says: An MCP tool takes `approval_mode` too.
    lacks:
      continue:
        says: A session is saved between runs. Only a workflow has checkpoints within one.
      edit:
        says: An answer is yes or no, and is bound to the call that the session recorded.
      midway:
        says: Approval is settled before a tool starts.
        docs: *guide
      reason:
        says: "`to_function_approval_response` takes a boolean and nothing else."
      timeout:
        says: A request has no deadline.
      unnamed-answer:
        says: An answer carries the id of its request.
    variations:
      gated-hand-over:
        title: "`as_tool` with `approval_mode`"
        topic: gated-hand-over
        source: agent_framework_recipes/variations/hand_over.py
        shape: tool
      sequence:
        title: A workflow's edges join the agents in a row
        topic: sequence
        source: agent_framework_recipes/variations/workflow.py
        shape: workflow
      loop:
        title: A workflow's edges join the agents in a cycle
        topic: loop
        source: agent_framework_recipes/variations/workflow.py
        shape: workflow
      workflow:
        title: The agent is a workflow's one executor, with checkpoints in files
        topic: workflow
        source: agent_framework_recipes/variations/workflow.py
      client-tool:
        title: A FunctionTool has no function
        topic: client-tool
        claims: &own-answer
          edit: &own {says: The application makes the answer itself.}
          reason: *own
        source: agent_framework_recipes/variations/client_tool.py
      provider-conversation:
        title: OpenAIChatClient, which leaves the conversation with the Responses API
        topic: provider-conversation
        source: agent_framework_recipes/variations/features.py
        claims: &hosted {provider-tools: {says: The client takes an MCP server that the provider calls.}}
      unstored-responses:
        title: "The same client with `store: false`, so that the session holds the history"
        topic: stored-history
        source: agent_framework_recipes/variations/features.py
        claims: *hosted
      file-history:
        title: FileHistoryProvider
        topic: stored-history
        source: agent_framework_recipes/variations/features.py
      replayed-items:
        title: The history keeps a call and its request as two messages
        topic: stored-history
        source: agent_framework_recipes/variations/replayed_items.py
      guardrail:
        title: A function middleware checks each call
        topic: guardrail
        source: agent_framework_recipes/variations/features.py
      policy:
        title: PolicyEnforcementFunctionMiddleware asks, in place of approval_mode
        topic: guardrail
        source: agent_framework_recipes/variations/policy.py
        since: {agent-framework-core: 1.9.0}
      stop-on-result:
        title: A function middleware ends the run after each call
        topic: stop-on-result
        source: agent_framework_recipes/variations/features.py
      summarising:
        title: SummarizationStrategy keeps two messages
        topic: summarising
        source: agent_framework_recipes/variations/features.py
      trimming:
        title: SlidingWindowStrategy keeps two groups
        topic: trimming
        source: agent_framework_recipes/variations/features.py
      raising-gate:
        title: An auto-approval rule raises
        topic: raising-gate
        source: agent_framework_recipes/variations/raising_gate.py

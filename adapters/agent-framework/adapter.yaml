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
  tool:
    title: A sub-agent is called as a tool
    lacks:
      sub-agent-approval:
        says: >-
          The documentation of `as_tool` says that a sub-agent's requests do not reach the calling
          agent, and points to workflows, which this adapter does not cover.
recipes:
  approval-mode:
    title: approval_mode="always_require", with a saved session
    source: agent_framework_recipes/approval_mode.py
    gate: agent_framework_recipes/gates/approval_mode.py
    kind: suspending
    guarantee: application
    docs: &guide https://learn.microsoft.com/en-us/agent-framework/agents/tools/tool-approval
    since: {agent-framework-core: 1.0.0}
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

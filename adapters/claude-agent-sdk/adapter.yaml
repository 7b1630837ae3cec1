version: 1
name: claude-agent-sdk
title: Claude Agent SDK
role: further
homepage: https://code.claude.com/docs/en/agent-sdk/overview
packages: [claude-agent-sdk]
python:
  requirements: requirements.txt
# The CLI inherits no variable. What turns its telemetry off is in isolation.py.
wires:
  anthropic: {title: The CLI that the package bundles}
shapes:
  subagent:
    title: A sub-agent is started with the Agent tool, in the foreground
    docs: https://code.claude.com/docs/en/agent-sdk/subagents
  flat:
    title: One agent holds every tool
recipes:
  can-use-tool:
    title: The can_use_tool callback, beside allow rules and a hook
    source: claude_agent_sdk_recipes/can_use_tool.py
    gate: claude_agent_sdk_recipes/gates/can_use_tool.py
    kind: blocking
    since: {claude-agent-sdk: 0.2.102}  # Before it, the driver does not see that a sub-agent waits.
    guarantee: framework
    docs: &guide https://code.claude.com/docs/en/agent-sdk/user-input
    shapes: [subagent]
    streams: [false]
    claims:
      always:
        says: An approval can add an allow rule, with `updated_permissions`.
        docs: *guide
      condition:
        says: A `PreToolUse` hook that allows a call keeps it from the callback.
        docs: &permissions https://code.claude.com/docs/en/agent-sdk/permissions
      edit:
        says: An approval can change the call's input, with `updated_input`.
        docs: *guide
      reason:
        says: The model is told the `message` of a denial.
        docs: *guide
      sub-agent-approval:
        says: The callback is asked about a sub-agent's calls too, with its `agent_id`.
    lacks:
      continue:
        says: A session goes on when it is sent a message.
      durable:
        says: The request is a callback that waits, and it dies with its process.
        docs: *guide
      midway: &midway
        says: Permission is settled before a tool starts; a running tool cannot ask for it.
      unnamed-answer:
        says: Each waiting callback has its own answer.
    variations:
      raising-gate:
        title: The hook's condition raises
        topic: raising-gate
        source: claude_agent_sdk_recipes/variations/raising_gate.py
  defer:
    title: A PreToolUse hook that defers the call, and a resumed session
    source: claude_agent_sdk_recipes/defer.py
    gate: claude_agent_sdk_recipes/gates/defer.py
    kind: suspending
    since: {claude-agent-sdk: 0.1.74}  # The first that can defer a call.
    guarantee: application
    docs: &defer https://code.claude.com/docs/en/hooks#defer-a-tool-call-for-later
    shapes: [flat]
    streams: [false]
    claims:
      durable:
        says: The session stays on disk, and the hook is asked again when it is resumed.
        docs: *defer
      edit:
        says: A hook that allows a call can change its input, with `updatedInput`.
        docs: *defer
      reason:
        says: The model is told the `permissionDecisionReason` of a denial.
    lacks:
      always:
        says: A hook decides about one call, and cannot add a rule.
      continue:
        says: Resumed with no message, a session goes on only from a deferred call.
        docs: *defer
      midway: *midway
      parallel-calls:
        says: Deferring works only if the turn has a single call; of several, one becomes a request.
        docs: *defer
      sub-agent-approval:
        says: A sub-agent whose call is deferred ends, and the result names no deferred call.
      timeout:
        says: A deferred call has no deadline. An application that wants one denies the call itself.
        docs: *defer
      unnamed-answer:
        says: The hook finds its answer by the id of the call.
    variations:
      raising-gate:
        title: The hook's condition raises
        topic: raising-gate
        source: claude_agent_sdk_recipes/variations/raising_gate.py

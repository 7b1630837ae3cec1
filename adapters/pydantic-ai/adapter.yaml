version: 1
name: pydantic-ai
title: Pydantic AI
role: further
homepage: https://github.com/pydantic/pydantic-ai
packages: [pydantic-ai-slim, openai]
python:
  requirements: requirements.txt
env:
  PYDANTIC_AI_NO_VERSION_CHECK: "1"
  PYDANTIC_AI_NO_BANNER: "1"
  FASTMCP_CHECK_FOR_UPDATES: "off"
wires:
  responses: {title: OpenAIResponsesModel}
shapes:
  flat:
    title: One agent holds every tool
  tool:
    title: A tool runs a sub-agent
    docs: &delegation https://ai.pydantic.dev/multi-agent-applications/
    lacks:
      sub-agent-approval:
        says: >-
          A sub-agent's run is separate from its caller's. Its deferred requests do not reach the
          outer run unless the application forwards them and keeps the inner history itself.
        docs: *delegation
without:
  sequence: &by-code {says: An application chains agents in its own code., docs: *delegation}
  loop: *by-code
  edit-tool: {says: "`ToolApproved` changes only the arguments."}
recipes:
  requires-approval:
    title: requires_approval, with deferred requests and a saved conversation
    source: pydantic_ai_recipes/requires_approval.py
    gate: pydantic_ai_recipes/gates/requires_approval.py
    kind: suspending
    guarantee: application
    docs: &guide https://ai.pydantic.dev/deferred-tools
    since: {pydantic-ai-slim: 1.0.0}
    claims:
      condition:
        says: A tool raises `ApprovalRequired` if approval depends on its arguments.
        docs: *guide
      durable:
        says: The run ends with its requests, and a new run takes the history and the results.
        docs: *guide
      edit:
        says: "`ToolApproved` takes `override_args`."
        docs: *guide
      mcp:
        says: "`ApprovalRequiredToolset` gates the tools of an MCP server."
        docs: *guide
      reason:
        says: "`ToolDenied` takes a message for the model."
        docs: *guide
    lacks:
      alter:
        says: >-
          An answer has only a call's id, and the conversation stays in the application's file.
          `pydantic-ai/ag-ui` has it held by the client.
      always:
        says: An approval is for one call.
        docs: *guide
      timeout:
        says: A request has no deadline. An application that wants one denies the call itself.
      unnamed-answer:
        says: Results are keyed by the id of the call.
        docs: *guide
    variations:
      gated-hand-over:
        title: The tool that runs a sub-agent has requires_approval
        topic: gated-hand-over
        source: pydantic_ai_recipes/variations/hand_over.py
        shape: tool
      client-tool:
        title: An ExternalToolset
        topic: client-tool
        source: pydantic_ai_recipes/variations/client_tool.py
      provider-conversation:
        title: openai_previous_response_id is "auto"
        topic: provider-conversation
        source: pydantic_ai_recipes/variations/features.py
      guardrail:
        title: A hook checks each call before the tool
        topic: guardrail
        source: pydantic_ai_recipes/variations/features.py
      model-retry:
        title: RetryOnModelErrors
        topic: retry
        source: pydantic_ai_recipes/variations/features.py
      summarising:
        title: A history processor summarises all before the model's last reply
        topic: summarising
        source: pydantic_ai_recipes/variations/features.py
      trimming:
        title: A history processor drops all before the model's last reply
        topic: trimming
        source: pydantic_ai_recipes/variations/features.py
      reloaded-chat:
        title: Open requests are listed by VercelAIAdapter.dump_messages
        topic: answering
        source: pydantic_ai_recipes/variations/reloaded_chat.py
      raising-gate:
        title: The tool's condition raises
        topic: raising-gate
        source: pydantic_ai_recipes/variations/raising_gate.py

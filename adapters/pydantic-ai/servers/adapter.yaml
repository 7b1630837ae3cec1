version: 1
name: pydantic-ai
title: Pydantic AI
role: further
homepage: https://github.com/pydantic/pydantic-ai
packages: [pydantic-ai-slim, pydantic-ai-harness, ag-ui-protocol]
python: {requirements: requirements.txt}
env:
  PYDANTIC_AI_NO_VERSION_CHECK: "1"
  PYDANTIC_AI_NO_BANNER: "1"
  FASTMCP_CHECK_FOR_UPDATES: "off"
wires:
  responses: {title: OpenAIResponsesModel}
shapes:
  flat: {title: One agent holds every tool}
recipes:
  ag-ui:
    title: requires_approval behind AGUIAdapter, with the history held by the client
    source: pydantic_ai_servers/ag_ui.py
    gate: pydantic_ai_servers/gates/ag_ui.py
    kind: suspending
    guarantee: application
    docs: &guide https://pydantic.dev/docs/ai/integrations/ui/ag-ui/
    streams: [false]
    since: {pydantic-ai-slim: 2.0.0}
    claims:
      alter: {says: Each run carries the client's copy of the messages., docs: *guide}
      durable:
        says: A run ends with its interrupts, and the next takes the history and the answers.
        docs: *guide
      edit: {says: An answer's payload takes `editedArgs`., docs: *guide}
      reason: {says: An answer's payload takes a `reason`., docs: *guide}
      reconnect: {says: The endpoint has no stream to rejoin. The client sends its POST again.}
    lacks:
      always: {says: An approval is for one call.}
      cancel: {says: The endpoint has no call that ends a paused run.}
      pending: {says: The endpoint has no call that lists a conversation's interrupts.}
      timeout: {says: A request has no deadline.}
      unnamed-answer: {says: A resume entry names its interrupt., docs: *guide}
    variations:
      conversation-store:
        title: The server holds the history, in a SqliteConversationStore
        docs: https://pydantic.dev/docs/ai/integrations/ui/overview/#saving-to-a-conversation-store
        since: {pydantic-ai-slim: 2.68.0, pydantic-ai-harness: 0.78.0}
      vercel-ai:
        title: VercelAIAdapter and the AI SDK's protocol, in place of AG-UI
        topic: answering
        source: pydantic_ai_servers/variations/vercel_ai.py
        since: {pydantic-ai-slim: 1.62.0}
        lacks: {edit: {says: An answer in that protocol is yes or no.}}
      malformed-edit:
        title: An answer that is no decision is sent as an approval's `editedArgs`
        topic: answering
        source: pydantic_ai_servers/variations/malformed_edit.py
      raising-gate:
        title: The tool's condition raises
        topic: raising-gate
        source: pydantic_ai_servers/variations/raising_gate.py

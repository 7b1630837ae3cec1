version: 1
name: openai-agents
title: OpenAI Agents SDK
role: main
homepage: https://github.com/openai/openai-agents-python
packages: [openai-agents, openai]
python:
  requirements: requirements.txt
  extras:
    postgres: requirements-postgres.txt
    redis: requirements-redis.txt
    wires: requirements-wires.txt
  previous: [openai-agents==0.27.0]
env:
  OPENAI_AGENTS_DISABLE_TRACING: "1"
  # With keys, boto looks for no others, and so never asks for an instance's metadata.
  AWS_ACCESS_KEY_ID: scripted
  AWS_SECRET_ACCESS_KEY: scripted
  AWS_REGION: us-east-1
  AWS_EC2_METADATA_DISABLED: "true"
  # LiteLLM downloads these tables when it is imported, unless it is told to use its own.
  LITELLM_LOCAL_MODEL_COST_MAP: "True"
  LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True"
  LITELLM_MODE: PRODUCTION  # Or else it reads .env files.
  DISABLE_AIOHTTP_TRANSPORT: "True"  # Its timer never ends, and would count as work left running.
wires:
  responses: {title: OpenAIResponsesModel, docs: &models "https://openai.github.io/openai-agents-python/models/"}
  chat:
    title: OpenAIChatCompletionsModel
    docs: *models
    lacks: &functions-only
      provider-tools: {says: Only the Responses model takes tools that are not functions., docs: *models}
  gemini: &litellm {title: LitellmModel, docs: *models, lacks: *functions-only}
  anthropic: *litellm
  bedrock: *litellm
shapes:
  tool:
    title: A sub-agent is called as a tool
    docs: https://openai.github.io/openai-agents-python/tools/#agents-as-tools
  handoff:
    title: The conversation is handed off to a sub-agent
    docs: https://openai.github.io/openai-agents-python/handoffs/
    lacks:
      parallel-delegation:
        says: A hand-off gives the conversation to one agent; further hand-offs in the turn are ignored.
        docs: https://openai.github.io/openai-agents-python/handoffs/
x-chat-completions: &chat-completions
  title: The Chat Completions model in place of the Responses model
  docs: *models
  lacks: *functions-only
x-raising-gate: &raising-gate
  title: The rule raises, in the wrapper or as `needs_approval`
  topic: raising-gate
  source: openai_agents_recipes/variations/raising_gate.py
x-native: &native
  kind: suspending
  docs: &guide https://openai.github.io/openai-agents-python/human_in_the_loop/
  stores: [sqlite, postgres, redis]
  since: {openai-agents: 0.8.0}
  claims:
    always:
      says: "`always_approve=True` covers later calls of the same tool for the rest of the run."
      docs: *guide
    condition:
      says: "`needs_approval` may be a function of the arguments; if they do not parse, a human is asked."
      docs: *guide
    durable:
      says: A `RunState` can be stored, and resumed in another process.
      docs: *guide
    mcp:
      says: Local MCP servers take `require_approval`.
      docs: *guide
    provider-tools:
      says: Shell, apply-patch and custom tools take `needs_approval`, and hosted MCP servers `require_approval`.
      docs: *guide
    reason:
      says: "`rejection_message` is what the model sees for a rejected call."
      docs: *guide
    stream:
      says: Streamed runs pause and resume in the same way.
      docs: *guide
    sub-agent-approval:
      says: Requests of agents reached by a hand-off or as a tool surface on the outer run.
      docs: *guide
  lacks:
    edit:
      says: A `RunState` can approve or reject a call, and cannot change its arguments.
      docs: *guide
    midway:
      says: Approval is settled before a tool starts; a running tool cannot pause the run.
      docs: *guide
    timeout:
      says: A request has no deadline. An application that wants one rejects the call itself.
    unnamed-answer:
      says: "`approve` and `reject` take the item that they are about."
      docs: *guide
  variations:
    chat-completions: *chat-completions
    callable:
      title: Every tool's `needs_approval` is a function, not a flag; the context is given as in context-in-state
      docs: *guide
    context-in-state:
      title: A restored run gets its context from `context_override` alone, never from the runner
      docs: *guide
    spent-condition:
      title: Every tool's `needs_approval` is a function that fails for a call already decided
      docs: *guide
    plain-condition:
      title: A condition is a plain comparison, as in the guide, and leaves odd arguments to the SDK
      docs: *guide
    gated-hand-over:
      title: "`as_tool` with `needs_approval`"
      topic: gated-hand-over
      source: openai_agents_recipes/variations/hand_over.py
    shared-name:
      title: Every agent has the same name
      topic: shared-name
      source: openai_agents_recipes/variations/features.py
    shared-tool-name: &shared-tool-name
      title: The tools of several agents, or of two hosted MCP servers, have one name
      topic: shared-tool-name
      source: openai_agents_recipes/variations/shared_tool_name.py
    shared-tool-name-handoff:
      {<<: *shared-tool-name, title: "The same, where the agents hand off", shape: handoff}
    conversation-id:
      title: Each run has a `conversation_id`, and no session
      topic: provider-conversation
      source: openai_agents_recipes/variations/provider_conversation.py
      shape: handoff
    previous-response-id:
      title: Each run chains its responses, and has no session
      topic: provider-conversation
      source: openai_agents_recipes/variations/provider_conversation.py
      shape: handoff
    guardrail:
      title: Agents and tools have input and output guardrails
      topic: guardrail
      source: openai_agents_recipes/variations/features.py
    stop-on-result:
      title: "`tool_use_behavior` is `stop_on_first_tool`"
      topic: stop-on-result
      source: openai_agents_recipes/variations/features.py
    model-retry:
      title: The runner retries a failed request to the model
      topic: retry
      source: openai_agents_recipes/variations/features.py
    trimming:
      title: The session gives each run its last three items
      topic: trimming
      source: openai_agents_recipes/variations/features.py
      shape: handoff
    session-state:
      title: Tools use the run's context, which is saved with the `RunState`
      topic: session-state
      source: openai_agents_recipes/variations/session_state.py
    end-hook:
      title: "`AgentHooks.on_end`"
      topic: end-hook
      source: openai_agents_recipes/variations/end_hook.py
    emptied-list:
      title: The application empties the list from `get_interruptions` as it files the requests
      topic: answering
      source: openai_agents_recipes/variations/listing.py
    redacted:
      title: The application blanks the arguments in the requests that it logs
      topic: answering
      source: openai_agents_recipes/variations/listing.py
    raising-gate: *raising-gate
without:
  sequence: &by-code
    says: The SDK has no workflows. An application chains runs in its own code.
    docs: https://openai.github.io/openai-agents-python/multi_agent/
  loop: *by-code
  workflow: *by-code
  client-tool: &yes-or-no {says: A run pauses only for a yes or a no., docs: *guide}
  input-request: *yes-or-no
  edit-tool: *yes-or-no
  long-running: *yes-or-no
recipes:
  wrapped-tool:
    title: A wrapped on_invoke_tool that waits for the human
    source: openai_agents_recipes/wrapped_tool.py
    gate: openai_agents_recipes/gates/wrapped_tool.py
    kind: blocking
    guarantee: application
    docs: https://openai.github.io/openai-agents-python/tools/#custom-function-tools
    stores: [sqlite, postgres, redis]
    since: {openai-agents: 0.2.0}
    lacks:
      always:
        says: The wrapper asks about every call; the SDK keeps no decisions for it.
      continue:
        says: A run that waits inside a tool has no state from which to go on.
      durable:
        says: The request is a coroutine that waits, and it dies with its process.
      unnamed-answer:
        says: Each waiting call has its own answer.
    variations:
      chat-completions: *chat-completions
      raising-gate: *raising-gate
  needs-approval:
    <<: *native
    title: needs_approval, with a serialised run state
    source: openai_agents_recipes/needs_approval.py
    gate: openai_agents_recipes/gates/needs_approval.py
    guarantee: application
  hardened:
    <<: *native
    title: needs_approval, with unique call ids, final answers and no call repeated after a crash
    source: openai_agents_recipes/hardened.py
    gate: openai_agents_recipes/gates/hardened.py
    guarantee: application
    hardens: needs-approval
    default: false

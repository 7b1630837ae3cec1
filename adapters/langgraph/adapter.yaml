version: 1
name: langgraph
title: LangGraph
role: main
homepage: https://github.com/langchain-ai/langgraph
packages: [langgraph, langchain, langgraph-prebuilt, langgraph-checkpoint, langchain-openai]
python:
  requirements: requirements.txt
  extras:
    postgres: requirements-postgres.txt
    redis: requirements-redis.txt
    wires: requirements-wires.txt
  previous: [langchain==1.5.3]
redis_commands: [JSON.SET, FT.CREATE]
env:
  LANGSMITH_TRACING: "false"
  LANGCHAIN_TRACING_V2: "false"
  FASTMCP_CHECK_FOR_UPDATES: "off"
  OTEL_SDK_DISABLED: "true"
  # With keys, boto looks for no others, and so never asks for an instance's metadata.
  AWS_ACCESS_KEY_ID: scripted
  AWS_SECRET_ACCESS_KEY: scripted
  AWS_EC2_METADATA_DISABLED: "true"
  NO_GCE_CHECK: "true"
wires:
  chat: {title: ChatOpenAI, docs: &openai "https://docs.langchain.com/oss/python/integrations/chat/openai"}
  responses: {title: ChatOpenAI with use_responses_api, docs: *openai}
  gemini: {title: ChatGoogleGenerativeAI, docs: "https://docs.langchain.com/oss/python/integrations/chat/google_generative_ai"}
  anthropic: {title: ChatAnthropic, docs: "https://docs.langchain.com/oss/python/integrations/chat/anthropic"}
  bedrock: {title: ChatBedrockConverse, docs: "https://docs.langchain.com/oss/python/integrations/chat/bedrock"}
shapes:
  tool:
    title: A sub-agent is called as a tool
    docs: https://docs.langchain.com/oss/python/langchain/multi-agent/subagents
  handoff:
    title: Agents are nodes that hand the conversation to each other
    docs: https://docs.langchain.com/oss/python/langchain/multi-agent/handoffs
    lacks:
      parallel-delegation:
        says: A hand-off makes one other agent the active one.
        docs: https://docs.langchain.com/oss/python/langchain/multi-agent/handoffs
  flat:
    title: One agent holds every tool
x-shapes: &shapes [tool, handoff]
x-lacks: &lacks
  always:
    says: An answer is for one interrupt. There is no standing approval.
  timeout:
    says: An interrupt waits indefinitely.
    docs: &interrupts https://docs.langchain.com/oss/python/langgraph/interrupts
x-claims: &claims
  durable:
    says: The checkpointer saves the graph's state at an interrupt, and the same thread id resumes it.
    docs: *interrupts
x-variations: &variations
  async:
    title: The graph is awaited, with the asynchronous checkpointer
  checkpoint-id:
    title: Each resume names the latest checkpoint in its config
x-stores: &stores [sqlite, postgres, redis]
x-retry: &retry
  title: ToolRetryMiddleware wraps every tool
  since: {langchain: 1.0.0}
x-raising-gate: &raising-gate
  title: The rule raises, in the tool or as the middleware's `when`
  topic: raising-gate
  source: langgraph_recipes/variations/raising_gate.py
x-topics: &topics
  gated-hand-over:
    title: The tool that calls a sub-agent is in `interrupt_on`
    topic: gated-hand-over
    source: langgraph_recipes/variations/hand_over.py
  sequence: &steps
    title: The agents are nodes in a row
    topic: sequence
    source: langgraph_recipes/variations/steps.py
  loop: {<<: *steps, title: The agents are nodes in a cycle, topic: loop}
  shared-name: &feature
    title: Every agent has the same `name`
    topic: shared-name
    source: langgraph_recipes/variations/features.py
  shared-tool-name:
    title: The agents' tools have one name
    topic: shared-tool-name
    source: langgraph_recipes/variations/shared_tool_name.py
  provider-conversation:
    {<<: *feature, title: ChatOpenAI with use_previous_response_id, topic: provider-conversation}
  guardrail: {<<: *feature, title: PIIMiddleware and ToolCallLimitMiddleware, topic: guardrail}
  stop-on-result: {<<: *feature, title: Tools have return_direct, topic: stop-on-result}
  model-retry: {<<: *feature, title: ModelRetryMiddleware, topic: retry, since: {langchain: 1.4.6}}
  summarising: {<<: *feature, title: SummarizationMiddleware keeps one message, topic: summarising}
  trimming: {<<: *feature, title: trim_messages keeps three messages, topic: trimming}
  session-state:
    title: Tools read a key of the graph's state, and update it with a `Command`
    topic: session-state
    source: langgraph_recipes/variations/session_state.py
  end-hook:
    title: An `after_agent` middleware
    topic: end-hook
    source: langgraph_recipes/variations/end_hook.py
  edit-tool:
    title: An `edited_action` has the name that the approver gave it
    topic: edit-tool
    source: langgraph_recipes/variations/edit_tool.py
  raising-gate: *raising-gate
without:
  stored-history: {says: One checkpoint holds both the messages and the paused run.}
  long-running: {says: A tool that waits for an outside result calls interrupt(); that is `client-tool`.}
recipes:
  interrupt:
    title: interrupt() in the tool, under the prebuilt agent
    source: langgraph_recipes/interrupt.py
    gate: langgraph_recipes/gates/interrupt.py
    kind: suspending
    guarantee: framework
    docs: *interrupts
    since: {langgraph: 0.2.60}
    shapes: *shapes
    stores: *stores
    claims: *claims
    lacks: *lacks
    variations:
      <<: *variations
      retry: *retry
      raising-gate: *raising-gate
      client-tool: &asking
        title: The interrupt asks the client for the tool's result
        topic: client-tool
        source: langgraph_recipes/variations/asking.py
        since: {langchain: 1.0.0}
      input-request:
        {<<: *asking, title: The interrupt asks for the arguments until they are valid, topic: input-request}
      functional:
        title: An asynchronous entrypoint, with a task for each review
        docs: https://docs.langchain.com/oss/python/langgraph/use-functional-api
        topic: workflow
        source: langgraph_recipes/variations/functional.py
        shape: flat
        since: {langchain: 1.0.0}
      values-stream:
        title: The caller reads interrupts from a stream of values
        topic: answering
        source: langgraph_recipes/variations/values_stream.py
      time-travel:
        title: An answer replays the subgraph's checkpoint that has its interrupt, and then resumes
        docs: https://docs.langchain.com/oss/python/langgraph/use-time-travel
        topic: time-travel
        source: langgraph_recipes/variations/time_travel.py
        shape: handoff
        since: {langgraph: 1.0.0}
  tool-node:
    title: interrupt() in the tool, in a hand-built graph with a ToolNode
    source: langgraph_recipes/tool_node.py
    gate: langgraph_recipes/gates/tool_node.py
    kind: suspending
    guarantee: framework
    docs: *interrupts
    since: {langgraph: 0.2.60}
    shapes: *shapes
    stores: *stores
    claims: *claims
    lacks: *lacks
    variations:
      <<: *variations
      raising-gate: *raising-gate
      wrapped:
        title: The ToolNode has a wrap_tool_call hook, and handles every tool error
        since: {langgraph-prebuilt: 1.0.2}
        lacks:
          mcp: {says: "The hook is synchronous, and MCP tools can only be awaited."}
  middleware:
    title: HumanInTheLoopMiddleware
    source: langgraph_recipes/middleware.py
    gate: langgraph_recipes/gates/middleware.py
    kind: suspending
    guarantee: framework
    docs: &middleware https://docs.langchain.com/oss/python/langchain/human-in-the-loop
    since: {langchain: 1.0.0}
    shapes: *shapes
    stores: *stores
    claims: *claims
    lacks: &middleware-lacks
      <<: *lacks
      midway:
        says: The middleware asks before a tool starts. A tool that asks halfway calls interrupt() itself.
        docs: *middleware
    variations:
      <<: [*variations, *topics]
      retry: *retry
      per-call: &per-call
        title: One interrupt for each call, with interrupt_mode="per_call"
        since: {langchain: 1.4.6}
      jump: &jump
        title: Another middleware jumps to the tools after the model
  hardened:
    title: The middleware per call, with one run at a time and no call repeated after a crash
    source: langgraph_recipes/hardened.py
    gate: langgraph_recipes/gates/hardened.py
    kind: suspending
    guarantee: application
    hardens: middleware
    default: false
    docs: *middleware
    since: {langchain: 1.4.6}
    shapes: *shapes
    stores: *stores
    claims: *claims
    lacks: *middleware-lacks
    variations:
      <<: [*variations, *topics]
      retry:
        title: ToolRetryMiddleware wraps every tool but the sub-agents
      per-call: *per-call
      jump: *jump

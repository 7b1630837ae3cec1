version: 1
name: adk
title: Google ADK
role: main
homepage: https://adk.dev
packages: [google-adk, google-genai]
python:
  requirements: requirements.txt
  extras: {postgres: requirements-postgres.txt, redis: requirements-redis.txt, wires: requirements-wires.txt}
  previous: [google-adk==2.16.1]
env:
  # ADK exports traces only when it is given an exporter.
  OTEL_SDK_DISABLED: "true"
  # With a key, the model client looks for no cloud credentials. Older MCP clients do, for mutual
  # TLS, unless client certificates are off. NO_GCE_CHECK keeps google-auth from the metadata server.
  GOOGLE_API_KEY: scripted
  GOOGLE_API_USE_CLIENT_CERTIFICATE: "false"
  NO_GCE_CHECK: "true"
  PYTHONWARNINGS: ignore
  # With keys, boto looks for no others, and so never asks for an instance's metadata.
  AWS_ACCESS_KEY_ID: scripted
  AWS_SECRET_ACCESS_KEY: scripted
  AWS_EC2_METADATA_DISABLED: "true"
  # LiteLLM downloads these tables when it is imported, unless it is told to use its own.
  LITELLM_LOCAL_MODEL_COST_MAP: "True"
  LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True"
  LITELLM_MODE: PRODUCTION  # Or else it reads .env files.
  DISABLE_AIOHTTP_TRANSPORT: "True"  # Its timer never ends, and would count as work left running.
wires:
  gemini:
    title: Gemini
    lacks:
      malformed-arguments: {says: "Gemini sends arguments as a JSON object, never as text."}
  chat: {title: OpenAILlm}
  responses: {title: OpenAIResponsesLlm}
  anthropic: {title: AnthropicLlm}
  bedrock: {title: LiteLlm}
shapes:
  transfer:
    title: The supervisor hands over with transfer_to_agent
    docs: https://adk.dev/workflows/collaboration/
    lacks:
      parallel-delegation:
        says: Sub-agents in chat mode do not run in parallel.
        docs: https://adk.dev/workflows/collaboration/
  single-turn:
    title: Sub-agents have mode="single_turn"
    docs: https://adk.dev/workflows/collaboration/
  agent-tool:
    title: Sub-agents are wrapped in AgentTool
    docs: https://adk.dev/tools-custom/function-tools/
without:
  shared-name: {says: "An agent is found by its name, which must be unique in the tree."}
  stored-history: {says: One session holds both the messages and the requests.}
  edit-tool: {says: A confirmation takes a yes or a no.}
recipes:
  callback:
    title: before_tool_callback waits for the human
    source: adk_recipes/callback.py
    gate: adk_recipes/gates/callback.py
    kind: blocking
    guarantee: application
    docs: https://adk.dev/callbacks/types-of-callbacks/
    stores: [sqlite, postgres, redis]
    since: {google-adk: 1.0.0}
    lacks:
      durable:
        says: The request is a waiting coroutine, and ends with its process.
      unnamed-answer:
        says: An answer goes to the callback that waits for it.
    variations:
      raising-gate:
        title: The callback's rule raises
        topic: raising-gate
        source: adk_recipes/variations/raising_gate.py
  confirmation:
    title: require_confirmation on the tool
    source: adk_recipes/confirmation.py
    gate: adk_recipes/gates/confirmation.py
    kind: suspending
    guarantee: framework
    docs: &confirmation https://adk.dev/tools-custom/confirmation/
    stores: [sqlite, postgres, redis]
    since: {google-adk: 1.14.0}
    claims:
      cancel:
        says: rewind_async undoes the invocation that asked, and abort_signal stops one that runs.
        docs: https://adk.dev/sessions/session/rewind/
      condition:
        says: A function of the tool's arguments can decide whether to ask.
        docs: *confirmation
      midway:
        says: A tool can ask from its own body, and is called again with the answer.
        docs: *confirmation
    lacks: &yes-or-no
      always: {says: A confirmation is about one call., docs: *confirmation}
      edit: {says: require_confirmation takes a yes or a no., docs: *confirmation}
      reason: {says: require_confirmation takes a yes or a no., docs: *confirmation}
      timeout: {says: A confirmation stays open until it is answered.}
    lacks_in: &nested
      agent-tool:
        sub-agent-approval:
          says: AgentTool runs its agent in a session of its own, and no request leaves that.
    variations:
      <<: &variations
        resumable:
          title: The app has a ResumabilityConfig
          docs: https://adk.dev/runtime/resume/
          since: {google-adk: 1.16.0}
        custom-tool:
          title: Tools subclass BaseTool, and override check_require_confirmation
          lacks:
            mcp: {says: The variation is about tools written in the app.}
            midway: {says: check_require_confirmation is consulted before the tool starts.}
        stops-reading:
          title: The caller stops reading events at the request
        gated-hand-over:
          title: A tool that needs confirmation sets `transfer_to_agent`
          topic: gated-hand-over
          source: adk_recipes/variations/orchestration.py
        sequence:
          title: A SequentialAgent in a resumable app
          topic: sequence
          source: adk_recipes/variations/orchestration.py
        sequence-not-resumable:
          title: A SequentialAgent in an app with no ResumabilityConfig, unless it is hardened
          topic: sequence
          source: adk_recipes/variations/orchestration.py
        workflow-sequence:
          title: The agents are a Workflow's nodes
          topic: sequence
          source: adk_recipes/variations/orchestration.py
        loop:
          title: A LoopAgent in a resumable app
          topic: loop
          source: adk_recipes/variations/orchestration.py
        task-mode:
          title: Sub-agents have mode="task"
          topic: workflow
          source: adk_recipes/variations/orchestration.py
        shared-tool-name:
          title: The agents' tools have one name
          topic: shared-tool-name
          source: adk_recipes/variations/shared_tool_name.py
        guardrail:
          title: A plugin checks each call before the tool
          topic: guardrail
          source: adk_recipes/variations/features.py
        stop-on-result:
          title: A callback sets skip_summarization after each tool
          topic: stop-on-result
          source: adk_recipes/variations/features.py
          shape: single-turn
        tool-retry:
          title: ReflectAndRetryToolPlugin
          topic: retry
          source: adk_recipes/variations/features.py
        summarising:
          title: Events are compacted after each invocation
          topic: summarising
          source: adk_recipes/variations/features.py
        trimming:
          title: ContextFilterPlugin keeps one invocation
          topic: trimming
          source: adk_recipes/variations/features.py
        session-state:
          title: Tools use `tool_context.state`
          topic: session-state
          source: adk_recipes/variations/session_state.py
        end-hook:
          title: An `after_agent_callback`
          topic: end-hook
          source: adk_recipes/variations/end_hook.py
        long-running:
          title: The app is resumable, and its free tools are LongRunningFunctionTools
          topic: long-running
          source: adk_recipes/variations/features.py
        raising-gate:
          title: The function given as require_confirmation raises
          topic: raising-gate
          source: adk_recipes/variations/raising_gate.py
      client-tool:
        title: A LongRunningFunctionTool returns nothing, and the client sends its result
        topic: client-tool
        claims: &own-answer
          edit: &own {says: The application makes the answer itself.}
          reason: *own
        source: adk_recipes/variations/asking.py
      input-request:
        title: The tool is a Workflow, whose first node yields a RequestInput
        topic: input-request
        claims: *own-answer
        source: adk_recipes/variations/asking.py
  prompt-only:
    title: An ask-first tool and an instruction
    source: adk_recipes/prompt_only.py
    gate: adk_recipes/gates/prompt_only.py
    kind: suspending
    guarantee: application
    docs: https://adk.dev/tools-custom/function-tools/#long-run-tool
    stores: [sqlite, postgres, redis]
    since: {google-adk: 1.0.0}
    lacks:
      always: {says: Each answer is about one call.}
      midway: {says: "The model asks, and a tool cannot."}
    lacks_in: *nested
  hardened:
    title: require_confirmation, with each answer taken once and no call repeated after a crash
    source: adk_recipes/hardened.py
    gate: adk_recipes/gates/hardened.py
    kind: suspending
    guarantee: application
    hardens: confirmation
    default: false
    stores: [sqlite, postgres, redis]
    since: {google-adk: 2.0.0}
    lacks: *yes-or-no
    lacks_in: *nested
    variations: *variations

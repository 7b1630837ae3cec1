version: 1
name: langgraph
title: LangGraph
role: further
homepage: https://github.com/langchain-ai/langgraph
packages: [langgraph, langchain, ag-ui-langgraph, langgraph-api]
python: {requirements: requirements.txt}
env:
  LANGSMITH_TRACING: "false"
  LANGCHAIN_TRACING_V2: "false"
  FASTMCP_CHECK_FOR_UPDATES: "off"
  LANGGRAPH_CLI_NO_ANALYTICS: "1"
  LANGGRAPH_NO_VERSION_CHECK: "true"
  OTEL_SDK_DISABLED: "true"
wires:
  chat: {title: ChatOpenAI}
shapes:
  flat: {title: One agent holds every tool}
recipes:
  ag-ui:
    title: HumanInTheLoopMiddleware behind the endpoint of ag-ui-langgraph
    source: langgraph_servers/ag_ui.py
    gate: langgraph_servers/gates/ag_ui.py
    kind: suspending
    guarantee: framework
    since: {ag-ui-langgraph: 0.0.43}  # The first with `emit_interrupt_outcome`.
    docs: &ag-ui https://github.com/ag-ui-protocol/ag-ui/tree/main/integrations/langgraph/python
    streams: [false]
    claims: &claims
      alter: {says: Each run carries the client's copy of the messages., docs: *ag-ui}
      durable:
        says: The checkpointer saves the graph's state at an interrupt, and the same thread id resumes it.
        docs: &interrupts https://docs.langchain.com/oss/python/langgraph/interrupts
      reconnect: {says: The endpoint has no stream to rejoin. The client sends its POST again.}
    lacks: &ag-ui-lacks
      always: &always {says: An answer is for one interrupt. There is no standing approval.}
      cancel: {says: The endpoint has no call that ends a run.}
      midway: &midway {says: The middleware asks before a tool starts.}
      pending: {says: The endpoint has no call that lists a thread's interrupts.}
      timeout: &timeout {says: An interrupt waits indefinitely., docs: *interrupts}
      unnamed-answer: {says: A resume entry names its interrupt., docs: *ag-ui}
    variations: &raising
      raising-gate:
        title: The middleware's `when` raises
        topic: raising-gate
        source: langgraph_servers/variations/raising_gate.py
  ag-ui-hardened:
    title: The same, with each answer checked, one run at a time and no call repeated after a crash
    source: langgraph_servers/ag_ui_hardened.py
    gate: langgraph_servers/gates/ag_ui_hardened.py
    kind: suspending
    guarantee: application
    hardens: ag-ui
    since: {ag-ui-langgraph: 0.0.43, langchain: 1.4.6}
    docs: *ag-ui
    streams: [false]
    claims: *claims
    lacks: *ag-ui-lacks
    variations: *raising
  server:
    title: HumanInTheLoopMiddleware on the LangGraph server, with langgraph dev standing in for the hosted one
    source: langgraph_servers/server.py
    gate: langgraph_servers/gates/server.py
    kind: suspending
    guarantee: framework
    since: {langgraph-api: 0.8.6}  # The first that takes a port which we hold for it.
    docs: &server https://docs.langchain.com/langsmith/add-human-in-the-loop
    streams: [false]
    claims: &server-claims
      alter: {says: A run can carry an update to the state and name a checkpoint.}
      reconnect:
        says: A run outlives its connection, and the client rejoins its stream.
        docs: https://docs.langchain.com/oss/python/langchain/frontend/join-rejoin
    lacks: &server-lacks
      always: *always
      durable:
        says: >-
          The development server holds its threads in memory, and saves them every ten seconds. The
          hosted one has PostgreSQL, and was not tested.
      midway: *midway
      timeout: *timeout
    variations: &strategies
      <<: *raising
      reject:
        title: Each run has multitask_strategy "reject", and not the default, "enqueue"
        docs: &double-texting https://docs.langchain.com/langsmith/double-texting
      interrupt: {title: Each run has multitask_strategy "interrupt", docs: *double-texting}
      rollback: {title: Each run has multitask_strategy "rollback", docs: *double-texting}
  server-hardened:
    title: The same, with one interrupt for each call, and a check of each request for a run
    source: langgraph_servers/server_hardened.py
    gate: langgraph_servers/gates/server_hardened.py
    kind: suspending
    guarantee: application
    hardens: server
    since: {langchain: 1.4.6}
    docs: *server
    streams: [false]
    claims: *server-claims
    lacks: *server-lacks
    variations: *strategies

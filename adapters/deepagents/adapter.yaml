version: 1
name: deepagents
title: Deep Agents
role: further
homepage: https://github.com/langchain-ai/deepagents
packages: [deepagents, langchain, langgraph, langchain-openai]
python:
  requirements: requirements.txt
  borrows: [langgraph]
env:
  LANGSMITH_TRACING: "false"
  LANGCHAIN_TRACING_V2: "false"
  FASTMCP_CHECK_FOR_UPDATES: "off"
  OTEL_SDK_DISABLED: "true"
  # Google's client is installed with it, and never made. This holds if a release makes one.
  NO_GCE_CHECK: "true"
wires:
  chat: {title: ChatOpenAI}
shapes:
  task:
    title: Sub-agents are called through the task tool
    docs: https://docs.langchain.com/oss/python/deepagents/subagents
recipes:
  interrupt-on:
    title: interrupt_on, set once and inherited by the sub-agents
    source: deepagents_recipes/interrupt_on.py
    gate: deepagents_recipes/gates/interrupt_on.py
    kind: suspending
    guarantee: framework
    docs: &guide https://docs.langchain.com/oss/python/deepagents/human-in-the-loop
    claims:
      condition:
        says: A `when` predicate decides for each call whether a human is asked.
        docs: *guide
      durable:
        says: The checkpointer saves the agent's state at an interrupt, and the same thread id resumes it.
        docs: *guide
      sub-agent-approval:
        says: >-
          A declared sub-agent inherits `interrupt_on`, unless it has one of its own, which replaces
          the whole of it. A compiled or a remote sub-agent inherits nothing.
        docs: https://docs.langchain.com/oss/python/deepagents/subagents
    lacks:
      always:
        says: An answer is for one interrupt. There is no standing approval.
      midway:
        says: "`interrupt_on` asks before a tool starts. A tool that asks halfway calls interrupt() itself."
        docs: *guide
      timeout:
        says: An interrupt waits indefinitely.
        docs: https://docs.langchain.com/oss/python/langgraph/interrupts
    variations:
      raising-gate:
        title: The `when` predicate raises
        topic: raising-gate
        source: deepagents_recipes/variations/raising_gate.py

version: 1
name: crewai
title: CrewAI
role: further
homepage: https://www.crewai.com
packages: [crewai, openai]
python:
  requirements: requirements.txt
env:
  OTEL_SDK_DISABLED: "true"
  CREWAI_DISABLE_TELEMETRY: "true"
  CREWAI_TRACING_ENABLED: "false"
  CREWAI_DISABLE_VERSION_CHECK: "true"
  # It asks no question about traces, and records no last run.
  CREWAI_TESTING: "true"
wires:
  chat: {title: LLM with an openai/ model, drops_text: true}
shapes:
  delegation:
    title: An agent of a crew delegates work to its coworkers
    docs: https://docs.crewai.com/en/concepts/collaboration
recipes:
  tool-hook:
    title: A hook before each tool call asks on the terminal
    source: crewai_recipes/tool_hook.py
    gate: crewai_recipes/gates/tool_hook.py
    kind: blocking
    since: {crewai: 1.15.3}  # The first with `on` and `HookAborted`.
    guarantee: application
    docs: &hooks https://docs.crewai.com/en/learn/tool-hooks
    claims:
      edit:
        says: A hook may change `tool_input` in place.
        docs: *hooks
      sub-agent-approval:
        says: A global hook sees the calls of every agent.
        docs: *hooks
      timeout:
        says: >-
          CrewAI sets no deadline. A request expires when the terminal's input ends before it is
          answered, as when an idle session is closed.
    lacks:
      always:
        says: The hook asks about every call; CrewAI keeps no decisions for it.
      cancel:
        says: A crew at work has no call that stops it.
      continue:
        says: The recipe keeps no checkpoints. By default one is written only when a task has ended.
        docs: https://docs.crewai.com/en/concepts/checkpointing
      durable:
        says: The request is a thread that waits for a line, and it dies with its process.
      midway:
        says: A hook runs before a tool or after it, and a tool's body is given no way to ask.
        docs: *hooks
      reason:
        says: The model is told that a hook blocked the call, whatever reason `HookAborted` has.
        docs: *hooks
      unnamed-answer:
        says: >-
          Each question is given its own answer. Which question takes a line that is typed early, twice
          or while several wait is up to the terminal, and is not played.
    variations:
      raising-gate:
        title: The hook's condition raises
        topic: raising-gate
        source: crewai_recipes/variations/raising_gate.py

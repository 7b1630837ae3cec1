version: 1
name: agno
title: Agno
role: further
homepage: https://github.com/agno-agi/agno
packages: [agno]
python: {requirements: requirements.txt}
env:
  AGNO_TELEMETRY: "false"
  FASTMCP_CHECK_FOR_UPDATES: "off"
wires:
  chat: {title: OpenAIChat}
shapes:
  flat: {title: One agent holds every tool}
recipes:
  agent-os:
    title: requires_confirmation behind AgentOS, continued with the run's tools
    source: agno_servers/agent_os.py
    gate: agno_servers/gates/agent_os.py
    kind: suspending
    guarantee: framework
    docs: &guide https://docs.agno.com/hitl/overview
    streams: [false]
    claims:
      alter: {says: The client sends the paused run's calls back with its answers.}
      durable: {says: "The database stores the paused run, which is continued by its id."}
      reconnect:
        says: Only a run with `background` can be rejoined. Without it the client sends its POST again.
        docs: https://docs.agno.com/agent-os/operations/reconnect
    lacks:
      always: {says: A confirmation is for one call.}
      condition:
        says: "`requires_confirmation` is a flag on the tool, and does not see the arguments."
      midway: {says: Confirmation is settled before a tool starts., docs: *guide}
      timeout: {says: A tool's requirement has no deadline.}
      unnamed-answer: {says: An answer is the call itself with `confirmed` set., docs: *guide}
    variations:
      output-review:
        title: An agent's draft of a call has its output reviewed, and a workflow's next step makes the call
        topic: stop-on-result
        source: agno_servers/variations/output_review.py
        since: {agno: 2.6.0}
        lacks:
          parallel-calls: {says: A review is about the whole output of a step.}
      decision-tree:
        title: An agent drafts calls, and a workflow has a Condition with requires_confirmation for each
        topic: stop-on-result
        source: agno_servers/variations/decision_tree.py
        since: {agno: 2.5.5}
        lacks:
          edit: {says: A Condition is confirmed or rejected.}

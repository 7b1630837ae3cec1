version: 1
name: strands
title: Strands Agents
role: further
homepage: https://strandsagents.com
packages: [strands-agents, openai]
python:
  requirements: requirements.txt
env:
  OTEL_SDK_DISABLED: "true"
  # Every agent is given a model, so no AWS client is made. These hold if a release makes one.
  AWS_EC2_METADATA_DISABLED: "true"
  AWS_CONFIG_FILE: /dev/null
  AWS_SHARED_CREDENTIALS_FILE: /dev/null
wires:
  chat: {title: OpenAIModel}
shapes:
  tool:
    title: A sub-agent is called as a tool
  flat:
    title: One agent holds every tool
recipes:
  human-in-the-loop:
    title: The HumanInTheLoop intervention, with a session on disk
    source: strands_recipes/human_in_the_loop.py
    gate: strands_recipes/gates/human_in_the_loop.py
    kind: suspending
    guarantee: framework
    docs: &guide https://strandsagents.com/docs/user-guide/sdk/agents/interventions/human-in-the-loop/
    since: {strands-agents: 1.51.0}
    shapes: [tool]
    claims:
      always:
        says: With `enable_trust`, the answer `trust` covers the tool for the rest of the session.
      condition:
        says: A `classifier` decides for each call whether a human is asked.
        docs: *guide
      continue:
        says: Invoked with no prompt, an agent goes on from the conversation that it has.
      durable:
        says: A session manager keeps a paused agent between requests.
        docs: *guide
      midway:
        says: A tool can raise an interrupt of its own.
        docs: https://strandsagents.com/docs/user-guide/concepts/interrupts/
      sub-agent-approval:
        says: "`as_tool` passes a sub-agent's interrupts up, and the caller stores its paused turn."
    lacks:
      edit:
        says: >-
          `HumanInTheLoop` reads an answer as yes, no or trust. Changing a call's arguments takes
          a hook of the application's own.
      reason:
        says: The model is told `CONFIRMATION_FAILED` and the question, whatever the answer was.
      timeout:
        says: An interrupt has no deadline. An application that wants one answers no itself.
      unnamed-answer:
        says: A response carries the id of its interrupt.
    variations:
      gated-hand-over:
        title: "`HumanInTheLoop` is not told that the sub-agent is free"
        topic: gated-hand-over
        source: strands_recipes/variations/features.py
      sequence:
        title: A Graph's edges join the agents in a row
        topic: sequence
        source: strands_recipes/variations/graph.py
      loop:
        title: A Graph's edges join the agents in a cycle
        topic: loop
        source: strands_recipes/variations/graph.py
      shared-name:
        title: Every agent has the same name
        topic: shared-name
        source: strands_recipes/variations/features.py
      shared-tool-name:
        title: The agents' tools have one name
        topic: shared-tool-name
        source: strands_recipes/variations/shared_tool_name.py
      session-state:
        title: Tools use `agent.state`
        topic: session-state
        source: strands_recipes/variations/session_state.py
      client-tool:
        title: The tool's interrupt asks the client for the result
        topic: client-tool
        claims: &own-answer
          edit: &own {says: The application makes the answer itself.}
          reason: *own
        source: strands_recipes/variations/own_hook.py
        shape: flat
        since: {strands-agents: 1.13.0}
      input-request:
        title: A hook's interrupt asks for the arguments
        topic: input-request
        claims: *own-answer
        source: strands_recipes/variations/own_hook.py
        shape: flat
        since: {strands-agents: 1.13.0}
      boolean-hook:
        title: A hook's interrupt asks for a boolean
        topic: answering
        source: strands_recipes/variations/own_hook.py
        shape: flat
        since: {strands-agents: 1.13.0}
      end-hook:
        title: The agent is a Swarm's node, and a hook acts on `AfterNodeCallEvent`
        topic: end-hook
        source: strands_recipes/variations/end_hook.py
        shape: flat
        since: {strands-agents: 1.23.0}
      provider-conversation:
        title: OpenAIResponsesModel is stateful
        topic: provider-conversation
        source: strands_recipes/variations/features.py
      guardrail:
        title: A hook checks each call before the tool
        topic: guardrail
        source: strands_recipes/variations/features.py
      stop-on-result:
        title: A hook ends a sub-agent's turn after its tools
        topic: stop-on-result
        source: strands_recipes/variations/features.py
      model-retry:
        title: ModelRetryStrategy
        topic: retry
        source: strands_recipes/variations/features.py
      trimming:
        title: SlidingWindowConversationManager keeps three messages
        topic: trimming
        source: strands_recipes/variations/features.py
      raising-gate:
        title: The classifier raises
        topic: raising-gate
        source: strands_recipes/variations/raising_gate.py

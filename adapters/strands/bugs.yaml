version: 1
bugs:
  - reference: strands#3076
    url: https://github.com/strands-agents/harness-sdk/issues/3076
    fault: A sub-agent that is built anew for the answer starts over, and asks again.
    bad: [strands-agents==1.57.1]
    good: [strands-agents==1.59.0]
    recipe: human-in-the-loop
    scenario: approve
  - reference: strands#1539
    url: https://github.com/strands-agents/sdk-python/pull/1539
    fault: A node of a graph or a swarm is reported to hooks as finished while it waits for a human.
    bad: [strands-agents==1.23.0]
    good: [strands-agents==1.24.0]
    draw: 1
    recipe: human-in-the-loop
    scenario: end-hook-once
    variation: end-hook
  - reference: strands#1256
    url: https://github.com/strands-agents/sdk-python/pull/1256
    fault: An answer of `False` counts as no answer, so the human is asked again.
    bad: [strands-agents==1.18.0]
    good: [strands-agents==1.19.0]
    draw: 1
    recipe: human-in-the-loop
    scenario: reject
    variation: boolean-hook
  - reference: strands#1097
    url: https://github.com/strands-agents/sdk-python/pull/1097
    fault: An interrupt in a tool that the application calls directly is dropped, with no clear error.
    bad: [strands-agents==1.13.0]
    good: [strands-agents==1.14.0]
    draw: 1
    miss: >-
      It takes another move: a call through `agent.tool`, which no model made. These releases have
      no `HumanInTheLoop` either.

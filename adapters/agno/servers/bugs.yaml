version: 1
bugs:
  - reference: agno#7694
    url: https://github.com/agno-agi/agno/pull/7694
    fault: AgentOS copies a workflow without its review settings, so nobody is asked.
    bad: [agno==2.6.1]
    good: [agno==2.6.2]
    draw: 1
    recipe: agent-os
    scenario: approve
    variation: output-review
  - reference: agno#7227
    url: https://github.com/agno-agi/agno/pull/7227
    fault: A continued workflow does not pause at a later Condition, Loop or Router that needs confirming.
    bad: [agno==2.5.12]
    good: [agno==2.5.13]
    draw: 2
    recipe: agent-os
    scenario: two-at-once-approve-first
    variation: decision-tree
    built_for: true

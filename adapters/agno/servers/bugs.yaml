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

version: 1
bugs:
  - reference: agno#7959
    url: https://github.com/agno-agi/agno/issues/7959
    fault: The paused run of a nested team's member is lost, so the answer does not reach it.
    bad: [agno==2.8.7]
    good: [agno==2.9.0]
    draw: 1
    recipe: confirmation
    scenario: deep-delegation
  - reference: agno#9351
    url: https://github.com/agno-agi/agno/pull/9351
    fault: "A requirement that comes back as JSON with only `confirmation: true` is taken as rejected."
    bad: [agno==2.8.6]
    good: [agno==2.8.7]
    draw: 1
    miss: >-
      It takes another server: the `continue_run` tool of AgentOS's MCP server, whose clients answer
      so. The recipes call `confirm`, or set `confirmed` on the call.
  - reference: agno#8925
    url: https://github.com/agno-agi/agno/issues/8925
    fault: A member's second pause in one run is not stored, so the second answer does not reach it.
    bad: [agno==2.7.3]
    good: [agno==2.7.4]
    draw: 1
    recipe: confirmation
    scenario: two-in-a-row
    variation: reloaded
    miss: >-
      Two confirmations in a row hold on both releases. The report has another kind of app: tools
      that pause for input, and not for a yes.
  - reference: agno#7694
    url: https://github.com/agno-agi/agno/pull/7694
    fault: AgentOS copies a workflow without its review settings, so nobody is asked.
    bad: [agno==2.6.1]
    good: [agno==2.6.2]
    draw: 1
    miss: "It takes another kind of app: a workflow whose step has its output reviewed."

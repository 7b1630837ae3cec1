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
    recipe: confirmation
    scenario: approve
    variation: json-answer
  - reference: agno#8925
    url: https://github.com/agno-agi/agno/issues/8925
    fault: A member's second pause in one run is not stored, so the second answer does not reach it.
    bad: [agno==2.7.3]
    good: [agno==2.7.4]
    draw: 1
    recipe: confirmation
    scenario: kill-between-approvals
    variation: kept-in-memory
  - reference: agno#6495
    url: https://github.com/agno-agi/agno/pull/6495
    fault: What a tool has put in the session's state is lost when the run pauses.
    bad: [agno==2.5.2]
    good: [agno==2.5.3]
    draw: 2
    recipe: confirmation
    scenario: state-across-kills
    variation: session-state
    miss: >-
      With a database the state survives on the bad release too, since the stored session holds the
      same dictionary. What is lost there is the copy in the paused run's result.

version: 1
bugs:
  - reference: openai-agents-python#4257
    url: https://github.com/openai/openai-agents-python/pull/4257
    fault: A call that reuses an approved call's id runs unasked, whatever its arguments.
    bad: [openai-agents==0.19.4]
    good: [openai-agents==0.20.0]
    recipe: needs-approval
    scenario: reused-id
    shape: tool
  - reference: openai-agents-python#4244
    url: https://github.com/openai/openai-agents-python/issues/4244
    fault: A run context passed on resume wipes the decisions, so an approved call is asked about again.
    bad: [openai-agents==0.19.4]
    good: [openai-agents==0.20.0]
    recipe: needs-approval
    scenario: kill-then-approve
    shape: tool
  - reference: openai-agents-python#4183
    url: https://github.com/openai/openai-agents-python/pull/4183
    fault: A condition is consulted again for an approved call; if it now fails, the call never runs.
    bad: [openai-agents==0.19.3]
    good: [openai-agents==0.19.4]
    recipe: needs-approval
    scenario: approve
    shape: tool
    variation: spent-condition
  - reference: openai-agents-python#4183
    url: https://github.com/openai/openai-agents-python/pull/4183
    fault: A condition is consulted again for a decided call, and its answer has changed.
    bad: [openai-agents==0.19.3]
    good: [openai-agents==0.19.4]
    recipe: needs-approval
    scenario: gate-removed-while-paused
    shape: tool
    variation: callable
    miss: >-
      A changed answer does no harm. 0.19.3 consults the condition again only for an approved
      call, which runs on either answer; a rejection is applied before that.
  - reference: openai-agents-python#3863
    url: https://github.com/openai/openai-agents-python/issues/3863
    fault: A condition is given arguments that are not valid JSON (a sum of NaN), and the call runs unasked.
    bad: [openai-agents==0.18.3]
    good: [openai-agents==0.19.0]
    recipe: needs-approval
    scenario: not-a-number
    shape: tool
    variation: plain-condition
  - reference: openai-agents-python#3863
    url: https://github.com/openai/openai-agents-python/issues/3863
    fault: A condition is given `{}` for arguments that are cut short, and the gate is skipped.
    bad: [openai-agents==0.18.3]
    good: [openai-agents==0.19.0]
    recipe: needs-approval
    scenario: unparsable-arguments
    shape: tool
    variation: plain-condition
    miss: >-
      The gate is skipped, but a `function_tool` then fails to parse the same text, so nothing
      runs. It takes a hand-built tool that acts on arguments that it cannot read.
  - reference: openai-agents-python#4414
    url: https://github.com/openai/openai-agents-python/pull/4414
    fault: An approval does not reach an agent that is two agent tools deep, which asks again.
    bad: [openai-agents==0.20.0]
    good: [openai-agents==0.21.0]
    recipe: needs-approval
    scenario: deep-delegation
    shape: tool
  - reference: openai-agents-python#2487
    url: https://github.com/openai/openai-agents-python/issues/2487
    fault: A saved state leaves out the run of an agent tool, which starts over and asks again.
    bad: [openai-agents==0.9.0]
    good: [openai-agents==0.9.1]
    recipe: needs-approval
    scenario: reject
    shape: tool
  - reference: openai-agents-python#4447
    url: https://github.com/openai/openai-agents-python/pull/4447
    fault: A call that is rejected after its tool was allowed for good runs all the same.
    bad: [openai-agents==0.21.0]
    good: [openai-agents==0.21.1]
    draw: 1
    recipe: needs-approval
    scenario: always-with-rejection
  - reference: openai-agents-python#4409
    url: https://github.com/openai/openai-agents-python/pull/4409
    fault: A change to a request that `get_interruptions` returned changes the paused run.
    bad: [openai-agents==0.20.0]
    good: [openai-agents==0.21.0]
    draw: 1
    recipe: needs-approval
    scenario: kill-then-approve
    variation: redacted
  - reference: openai-agents-python#4384
    url: https://github.com/openai/openai-agents-python/pull/4384
    fault: Removing an item from the list that `get_interruptions` returned drops that request.
    bad: [openai-agents==0.20.0]
    good: [openai-agents==0.21.0]
    draw: 1
    recipe: needs-approval
    scenario: list-pending
    variation: emptied-list
  - reference: openai-agents-python#4256
    url: https://github.com/openai/openai-agents-python/pull/4256
    fault: A standing approval of a hosted MCP tool also covers another server's tool of that name.
    bad: [openai-agents==0.19.4]
    good: [openai-agents==0.20.0]
    draw: 2
    recipe: needs-approval
    scenario: same-name-other-server
    variation: shared-tool-name
    built_for: true
  - reference: openai-agents-python#4239
    url: https://github.com/openai/openai-agents-python/pull/4239
    fault: The result of a run that pauses a second time lacks the earlier results of tool guardrails.
    bad: [openai-agents==0.19.4]
    good: [openai-agents==0.20.0]
    draw: 2
    miss: >-
      No call, request or message changes. A history does not hold what a run's result says of its
      guardrails.

version: 1
x-guide: &guide https://openai.github.io/openai-agents-js/guides/human-in-the-loop/
causes:
  - title: A saved run state can be resumed twice at once, and each copy runs the approved call.
    whose: recipe
    documented: true
    recipes: [needs-approval]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: >-
      A second approval arrives, in the same process or in another, while the tool is still
      running. The saved state has not been replaced yet, so it is loaded and approved again.
    source: >-
      `RunState.fromString` in @openai/agents-core, runState.ts, makes an independent copy, and the
      record of finished calls (`_completedToolInvocations`) belongs to that copy. `runAndSave` in
      the gate replaces the saved state only when the run is over. The Python SDK does the same.
    promised: >-
      The guide's first example saves and loads a file as this recipe does. Since
      openai-agents-js#1951 it tells a server to consume each request atomically before it resumes.
    docs: *guide
    remedy: Lock the thread before loading its state, and refuse an answer that finds it locked.
  - title: A run that fails after a decision leaves the old state, so a second click runs the call.
    whose: recipe
    documented: true
    recipes: [needs-approval]
    scenarios: [approve-after-failed-rejection, continue-after-failed-run, continue-after-provider-error,
      second-click-after-cut-off, second-click-after-failed-run, second-click-after-provider-error,
      second-click-before-next-request]
    anomalies: [double-effect, overruled-rejection, repeated-request]
    shared: answered-again-after-failure
    happens: >-
      The call is approved and runs, or is rejected, and then the provider fails. The saved state is
      still that from before the decision. Continuing asks again, and an approval runs the call,
      though it has run already or was rejected. A failure inside an agent tool becomes that tool's
      result, so there it takes a failure of the supervisor.
    source: >-
      `run` throws, so `runAndSave` in the gate has no result to save. The decision and what ran are
      marked only in the copy of the state that was resumed. The Python SDK does the same.
    promised: >-
      The guide's server example consumes a request before it resumes, so that a failure consumes it
      too, and leaves it to the application to find out what ran.
    docs: *guide
    remedy: >-
      Record each answer before resuming, refuse a second one, and if the run throws, save the state
      that was resumed.
  - title: A late click approves a later call that has the same id and arguments.
    whose: recipe
    documented: false
    recipes: [needs-approval]
    scenarios: [late-click-on-identical-call]
    anomalies: [early-call, lost-request]
    shared: late-click-same-id
    happens: >-
      A call is approved and runs. After the next message the model makes the same call under the
      same id. A second click on the first request runs it, and its own request is never answered.
    source: >-
      A request has no id of its own. `RunContext.approveTool` in @openai/agents-core, runContext.ts,
      records an approval by agent, tool, call id and a fingerprint of the call, and each run starts
      with no record. The recipe gives the old answer to whichever state is saved now, as in Python.
    promised: The guide speaks of a decision for one call id, and not of ids that repeat.
    docs: *guide
    remedy: Give each request an id of your own, and take one answer for it.
  - title: A call that reuses an id takes the earlier call's place in the conversation.
    whose: framework
    documented: false
    recipes: [needs-approval]
    scenarios: [reused-id-next-message]
    anomalies: [false-result]
    shapes: [handoff]
    happens: >-
      A call runs. After the next message the model makes another under the same id, and it is
      rejected. The model is then sent one call and one result, the rejection, and nothing of the call
      that ran.
    source: >-
      `deduplicateAgentInputItemsPreferringLatest` in @openai/agents-core, runner/items.ts, keeps one
      item for each call id. runner/conversation.ts applies it to the model's whole input, the
      session's history included. The Python SDK has the same function.
    promised: We found nothing on ids that repeat within a session.
    remedy: Wrap the model, and give each call a fresh id before the runner sees it.
  - title: A call that ran just before a crash is run again
    whose: recipe
    documented: true
    recipes: [needs-approval]
    scenarios: [kill-after-effect, kill-after-effect-with-key]
    anomalies: [double-effect]
    shared: repeated-after-crash
    happens: >-
      The process is killed after the tool's effect, and before its result is stored. The request is
      still open, and a second click runs the call again.
    source: >-
      The SDK marks the call only in the copy of the state that is in memory. `runAndSave` in the
      gate replaces the file at the end.
    promised: The guide leaves recovery to the application where it is uncertain whether a tool ran.
    docs: *guide
    remedy: >-
      Record that the call has begun before it runs, or pass its id as an idempotency key to a
      service that honours one.
  - title: A late "always" on an answered request runs the one that is open now.
    whose: recipe
    documented: true
    recipes: [needs-approval]
    scenarios: [late-always]
    anomalies: [lost-request, misrouted-decision]
    happens: >-
      A call is approved and runs, and the next is asked about. The first request is then answered
      again, with "always". The second call runs, and its own request is never answered. In Python
      this takes a hand-off; here it happens inside an agent tool too.
    source: >-
      `RunContext.approveTool` in @openai/agents-core, runContext.ts, takes any item, and with
      `alwaysApprove` allows its tool whether or not the item is still pending. An agent tool's run
      shares that context (`asTool` in agent.ts). The recipe passes on the item that it once showed.
    promised: The guide's server example checks each answer against the requests that it has stored.
    docs: *guide
    remedy: Refuse an answer whose request is not among `state.getInterruptions()`.

  - title: A waiting call runs when the run is resumed, if its tool no longer needs approval.
    whose: framework
    documented: false
    recipes: [needs-approval]
    scenarios: [continue-after-gate-removed]
    anomalies: [early-call, lost-request]
    shared: gate-removed
    happens: >-
      The saved state is resumed with a request still open, and the call runs. It takes no deploy: a
      `needsApproval` function is asked again, and may have changed its answer. A rejection that comes
      first is honoured.
    source: >-
      `handleFunctionApproval` in @openai/agents-core, runner/toolExecution.ts, asks `needsApproval` about
      every call that has no decision, also one with an open request. The Python SDK keeps it waiting.
    promised: The guide says that pending approvals need not all be resolved in one pass.
    docs: *guide
    remedy: Resume only when every request has an answer.
    report: bug_reports/unanswered_call_runs_when_condition_changes.mjs

version: 1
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
      `RunState.from_string` in `agents/run_state.py` makes an independent copy. The record of
      which calls have run (`RunContextWrapper._tool_invocations` in `agents/run_context.py`)
      belongs to that copy, and is not checked against the session. `run_and_save` in the
      gate replaces the saved state only when the run is over.
    promised: >-
      This is documented. The guide's first example saves and loads a file as this recipe does,
      but its section "Keep approval state on the server" tells a server to consume each request
      atomically, so that one snapshot is not resumed twice. The SDK leaves that to the
      application.
    docs: &guide https://openai.github.io/openai-agents-python/human_in_the_loop/
    remedy: >-
      Lock the thread before loading its state, and refuse a double click that finds it locked. A
      second click after the run has failed needs `save_progress.py` as well.
    mended_by: openai_agents_recipes/remedies/thread_lock.py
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
      `Runner.run` raises, so `run_and_save` in the gate has no result to save. What ran is marked
      only in the copy of the state that was resumed (`RunContextWrapper._tool_invocations` in
      `agents/run_context.py`).
    promised: >-
      This is documented. The guide's server example consumes a request before it resumes, so
      that a failure consumes it too, and the guide leaves it to the application to find out what
      ran before it tries again.
    docs: *guide
    remedy: >-
      Record each answer before resuming, refuse a second one, and if the run raises, save the state
      that was resumed. A double click while the tool still runs needs `thread_lock.py` as well.
    mended_by: openai_agents_recipes/remedies/save_progress.py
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
      A request has no id of its own. `RunState._approval_items_match` in `agents/run_state.py` takes
      two items for one if agent, call id, tool and arguments agree, and the record of finished
      calls starts empty in each run. The recipe gives the old answer to whichever state is saved now.
    promised: >-
      The guide says that an approval is scoped to the call id. It tells a server to show opaque
      identifiers and check them against what is pending, but not that call ids will not do for that.
    docs: *guide
    remedy: Give each call a fresh id before the runner sees it, as `openai-agents/hardened` does.
    mended_by: openai_agents_recipes/remedies/fresh_call_ids.py
  - title: A call that reuses an id takes the earlier call's place in the conversation.
    whose: framework
    documented: false
    recipes: [wrapped-tool, needs-approval]
    scenarios: [late-click-on-identical-call, reused-id-next-message]
    anomalies: [false-result]
    shapes: [handoff]
    happens: >-
      A call runs. After the next message the model makes another under the same id, and it is
      rejected. The model is then sent one call and one result, the rejection, and nothing of the call
      that ran.
    source: >-
      `deduplicate_input_items_preferring_latest` in `agents/run_internal/items.py` keeps one item for
      each call id. `run_loop.py` applies it to the model's whole input, the session's history included.
    promised: We found nothing on ids that repeat within a session.
    remedy: Give each call a fresh id before the runner sees it, as `openai-agents/hardened` does.
    mended_by: openai_agents_recipes/remedies/fresh_call_ids.py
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
      `_execute_single_tool_body` in `agents/run_internal/tool_execution.py` marks the call only in the
      copy of the state that is in memory. `run_and_save` in the gate replaces the file at the end.
    promised: >-
      The guide has a server consume a request before it resumes, and leaves it to the application to
      find out what ran before it tries again.
    docs: *guide
    remedy: >-
      Record that the call has begun before it runs. A crash may then lose the call, and the model is
      told that its outcome is unknown. A tool marked `idempotent` is not protected: mark it only
      if it passes an idempotency key to a service that honours one.
    mended_by: openai_agents_recipes/remedies/run_once.py
  - title: A late "always" on an answered request runs the one that is open now.
    whose: recipe
    documented: true
    recipes: [needs-approval]
    scenarios: [late-always]
    anomalies: [lost-request, misrouted-decision]
    happens: >-
      A call is approved and runs, and the next is asked about. The first request is then answered
      again, with "always". The second call runs, and its own request is never answered.
    source: >-
      `RunState.approve` in `agents/run_state.py` takes any item, and with `always_approve` allows its
      tool whether or not the item is still pending. The recipe passes on the item that it once showed.
    promised: The guide tells a server to check each answer against what is pending.
    docs: *guide
    remedy: Refuse an answer whose request is not open, as `openai-agents/hardened` does.
    mended_by: openai_agents_recipes/remedies/save_progress.py

  - title: A new message leaves a call with no result in the conversation that OpenAI holds.
    whose: framework
    documented: false
    recipes: [needs-approval, hardened]
    scenarios: [new-message-while-open, message-after-provider-error]
    anomalies: [broken-transcript]
    variations: [conversation-id, previous-response-id]
    shared: call-without-result
    happens: >-
      The user writes again while a request is open, or after a failed run. The provider has the call and
      was never sent a result, so it refuses the conversation.
    source: >-
      With `conversation_id` or `previous_response_id` a new run sends only its new input. The calls that
      lack a result are known to the paused `RunState` alone.
    promised: The guide is silent on a new message that comes before the answer.
    docs: *guide
    remedy: Reject the open requests, and resume until the run ends, before a new message is sent.

version: 1
causes:
  - title: A restored run takes any answer as the answer to every open request.
    whose: framework
    documented: false
    recipes: [wait-for-event]
    variations: [none]
    scenarios:
      - answer-one-then-other
      - approve-then-reject
      - continue-after-unnamed-answer
      - continue-between-two-answers
      - empty-id-second-call
      - kill-after-parallel-rejection
      - kill-between-parallel-approvals
      - late-second-click
      - leave-one-open
      - message-between-two-answers
      - rejected-then-approved-beside-open
      - sibling-send-not-repeated
      - slow-to-the-gate
      - twin-ids
      - two-at-once-approve-first
      - two-at-once-backwards
      - two-at-once-reject-first
      - unknown-request
      - unnamed-answer-one-agent
      - work-between-two-answers
      - wrong-thread
    anomalies: [early-call, lost-request, misrouted-decision]
    happens: >-
      Two calls wait, each requiring its own question in the answer. The run is restored and sent a
      yes to one, and both run. A no rejects both, and an answer to an old or unknown request
      settles whatever is open.
    source: >-
      `_broker_to_serialized` in `workflows/runtime/types/internal_state.py` saves a wait without
      its `requirements`, and `_rehydrate_broker` has the step replayed to get them back. An event
      that is sent straight after `run` arrives before that replay has ended. `_resolve_waiters` in
      `workflows/runtime/control_loop/reduce.py` then checks it against no requirements, and ignores
      `has_requirements`.
    promised: >-
      `Context.wait_for_event` says that the event must satisfy the `requirements`.
    docs: https://developers.llamaindex.ai/python/framework/understanding/agent/human_in_the_loop/
    remedy: >-
      Hold events back until the requirements of a restored wait are known. Until then, check in the
      tool that the answer names its own question, and wait again if not.
    report: bug_reports/restored_wait_takes_any_answer.py
  - title: An answer that names only the approver settles all of that approver's requests.
    whose: recipe
    documented: false
    recipes: [wait-for-event]
    variations: [user-name]
    scenarios:
      - answer-one-then-other
      - approve-then-reject
      - continue-after-unnamed-answer
      - continue-between-two-answers
      - empty-id-second-call
      - kill-after-parallel-rejection
      - kill-between-parallel-approvals
      - late-second-click
      - leave-one-open
      - message-between-two-answers
      - rejected-then-approved-beside-open
      - sibling-send-not-repeated
      - slow-to-the-gate
      - twin-ids
      - two-at-once-approve-first
      - two-at-once-backwards
      - two-at-once-reject-first
      - unknown-request
      - unnamed-answer-one-agent
      - work-between-two-answers
      - wrong-thread
    anomalies: [early-call, lost-request, misrouted-decision]
    happens: >-
      Two calls wait for an answer with the same `user_name`. One yes runs both, and one no rejects
      both. An answer to an earlier request settles whatever is open now.
    source: >-
      `_resolve_waiters` in `workflows/runtime/control_loop/reduce.py` gives an event to every wait
      whose `requirements` it meets. It does not look at `waiter_id`, and the tutorial's only
      requirement is `user_name`.
    promised: >-
      The tutorial calls `waiter_id` a unique identifier of the wait, and shows one request at a
      time.
    docs: https://developers.llamaindex.ai/python/framework/understanding/agent/human_in_the_loop/
    remedy: Require a value that only this request has, and check it again in the tool.
  - title: After the provider fails, a request that was answered is open again.
    whose: recipe
    documented: false
    recipes: [wait-for-event]
    scenarios:
      - approve-after-failed-rejection
      - continue-after-failed-run
      - continue-after-provider-error
      - message-after-failed-run
      - message-after-provider-error
      - second-click-after-cut-off
      - second-click-after-failed-run
      - second-click-after-provider-error
      - second-click-before-next-request
    anomalies: [double-effect, overruled-rejection, repeated-request]
    shared: answered-again-after-failure
    happens: >-
      An answer is taken, and the provider then fails. The saved `Context` still ends at the pause,
      so the request is shown again, a second click runs the call again, and a yes overrules the
      earlier no.
    source: >-
      The recipe saves the `Context` when a run waits or ends, and a run that raises does neither.
    promised: >-
      The docs show how to save a waiting `Context`, and are silent on a resumed run that fails.
    docs: https://developers.llamaindex.ai/python/framework/understanding/agent/human_in_the_loop/
    remedy: Record the answer before resuming, and save the `Context` after each tool's result.
  - title: A second approval that arrives while the tool is running runs it again.
    whose: recipe
    documented: false
    recipes: [wait-for-event]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: >-
      Each approval restores the same saved `Context`, and each of the two runs makes the call.
    source: >-
      `Context.from_dict` in `workflows/context/context.py` makes an independent run of any copy,
      and the application takes no lock.
    promised: The docs are silent.
    remedy: >-
      Lock the thread before restoring its `Context`, and refuse an answer that finds it locked.
  - title: What a tool did before it asked is done again, twice, when the answer comes.
    whose: framework
    documented: true
    recipes: [wait-for-event]
    scenarios: [asks-midway, kill-in-first-half]
    anomalies: [replayed-work]
    shared: first-half-repeated
    happens: >-
      A tool does half of its work and waits. In the restored run it starts from its first line once
      to recover the requirements of its wait, and once more with the answer.
    source: >-
      `wait_for_event` in `workflows/context/internal_context.py` raises `WaitingForEvent`, which
      ends the step. `_rehydrate_broker` and `_resolve_waiters` each queue the step anew.
    promised: >-
      `Context.wait_for_event` says that the whole step is replayed, and that earlier work must be
      safe to repeat.
    remedy: Ask before doing any work, or make the first half safe to repeat.
  - title: A rejected call runs, twice, if its tool was taken off the gate while the request was open.
    whose: framework
    documented: false
    recipes: [wait-for-event]
    scenarios: [gate-removed-while-paused, continue-after-gate-removed]
    anomalies: [broken-transcript, overruled-rejection, early-call, lost-request]
    shared: gate-removed
    happens: >-
      The app restarts with a tool that no longer waits. The human answers no to the request from
      before. The call runs twice, and the model is sent both results. It also runs, with no answer at
      all, if the run is told to continue.
    source: >-
      `_rehydrate_broker` in `workflows/runtime/types/internal_state.py` replays the step of a
      restored wait, and `_resolve_waiters` replays it again for the answer. Only `wait_for_event`
      reads the answer, and the new body does not call it.
    promised: The docs are silent on a step that changes while it waits.
    remedy: Settle the open requests before a tool is taken off the gate.
    report: bug_reports/rejected_call_runs_when_gate_is_removed.py
  - title: Two equal calls share one wait, and the run never ends.
    whose: recipe
    documented: false
    recipes: [wait-for-event]
    scenarios: [equal-calls-at-once]
    anomalies: [lost-feedback]
    happens: >-
      The model makes the same call twice in a turn. One request is shown, and a yes runs one call.
      The run then waits for the result of the other for ever, and the model is told nothing.
    source: >-
      The tutorial's `waiter_id` is the question. An `AddWaiter` with an id that is in use replaces
      the earlier wait, in `workflows/runtime/control_loop/reduce.py`, and so drops its call.
    promised: >-
      The tutorial says that `waiter_id` is unique to the wait, and uses the question for it.
    docs: https://developers.llamaindex.ai/python/framework/understanding/agent/human_in_the_loop/
    remedy: Leave `waiter_id` out, so that each call has a wait of its own.
  - title: A call with an empty id is sent back to the provider as it came.
    whose: framework
    documented: false
    recipes: [wait-for-event]
    scenarios: [empty-id, empty-id-second-call]
    anomalies: [broken-transcript]
    shared: empty-id
    happens: >-
      The call is gated as usual. The next request has it and its result under the empty id.
    source: >-
      `FunctionAgent.take_step` and `handle_tool_call_results` in
      `llama_index/core/agent/workflow/function_agent.py` keep the model's message and ids
      unchanged.
    promised: The docs are silent.
    remedy: Give such a call an id before it is stored.
  - title: Two calls whose fragments are interleaved in a stream are torn apart.
    whose: framework
    documented: false
    recipes: [wait-for-event]
    scenarios: [streamed-fragments]
    anomalies: [broken-transcript, lost-request]
    happens: >-
      The fragments become many calls with no name or id. Nothing runs and nobody is asked, and the
      model is sent an error for each.
    source: >-
      `update_tool_calls` in `llama_index/llms/openai/utils.py` compares a fragment's index with
      that of the last call only, and starts a new call if they differ.
    promised: The docs are silent.
    remedy: Collect fragments by their index, or turn `streaming` off.
  - title: A late click approves a later, identical call.
    whose: recipe
    documented: false
    recipes: [wait-for-event]
    scenarios: [late-click-on-identical-call]
    anomalies: [early-call, lost-request]
    shared: late-click-same-id
    happens: >-
      A call is approved and runs. The model later makes the same call, and a second click on the
      first request runs it.
    source: A wait is known by its question, which is the same for both calls.
    promised: The docs are silent.
    remedy: Give each request an id of its own, and take one answer for it.

version: 1
causes:
  - title: A second approval runs the tool again while the first is still being carried out
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: >-
      Two answers to one request arrive before the tool has returned, in one process or in two.
      The tool runs for each. The slower run may then fail on a stale session, after its effect.
    source: >-
      `_RequestConfirmationLlmRequestProcessor.run_async` in
      `flows/llm_flows/tools/_confirmation.py` counts a confirmation as consumed only when the
      tool's result is in the session. Nothing marks it before the tool starts.
    promised: >-
      The confirmation page has called the feature experimental, though 2.17.1 marks it stable. It
      lists `DatabaseSessionService`, our PostgreSQL store, as unsupported; the fault shows on SQLite
      and Redis too. The 2.12.0 release notes say that a confirmed tool runs once per approval. The page on
      resuming says that a tool may run more than once after an interruption, which this is not.
    docs: &confirmation https://adk.dev/tools-custom/confirmation/
    remedy: Hold a lock on the session while an answer is carried out, as `adk/hardened` does.
    report: bug_reports/concurrent_confirmations_run_tool_twice.py
    mended_by: adk_recipes/remedies/session_lock.py

  - title: A rejected call runs if its tool no longer requires confirmation
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [gate-removed-while-paused, continue-after-gate-removed]
    anomalies: [overruled-rejection]
    shared: gate-removed
    happens: >-
      A request is open, and the app restarts with the gate taken off that tool. The human rejects
      the request, and the rejection itself makes the call run. It takes no restart: a
      `require_confirmation` function is asked again, and may have changed its answer.
    source: >-
      The confirmation processor runs the call again for any answer. `apply_confirmation_gate` in
      `tools/_confirmation_utils.py` lets it through when `check_require_confirmation` is false,
      before it looks at `confirmed`. `FunctionTool.run_async` has the same order.
    promised: >-
      The confirmation page has called the feature experimental, though 2.17.1 marks it stable. It
      lists `DatabaseSessionService`, our PostgreSQL store, as unsupported; the fault shows on the
      others too.
      The page on resuming, which is about apps with a `ResumabilityConfig`, says not to change a
      stopped workflow, and gives adding or removing agents as its example.
    docs: *confirmation
    remedy: >-
      Return an error from `before_tool_callback` whenever `tool_confirmation` says no, as
      `adk/hardened` does.
    report: bug_reports/rejected_call_runs_when_condition_changes.py
    mended_by: adk_recipes/remedies/honour_rejections.py

  - title: An answer is dropped when the agent that asked was transferred back to
    whose: framework
    documented: false
    recipes: [confirmation, prompt-only]
    scenarios:
      - call-cut-off
      - cost-of-pausing
      - empty-id
      - imitates-answer
      - message-after-provider-error
      - old-answer-new-request
      - two-messages
    anomalies: [lost-approval, lost-feedback]
    shapes: [transfer]
    happens: >-
      The user's next message goes to the sub-agent that spoke last. It transfers to the
      supervisor, which transfers back, and it asks. The answer ends the run without an error, a
      tool call or a model call.
    source: >-
      `DynamicNodeScheduler.__call__` in `workflow/_dynamic_node_scheduler.py` runs the target of a
      transfer without `build_node`, which is what gives an agent `rerun_on_resume=True`.
      `check_interception` in `workflow/utils/_replay_interceptor.py` then takes the answer for the
      agent's output, and skips the agent.
    promised: >-
      Sub-agents in chat mode are listed with full support for a human in the loop.
    docs: &collaboration https://adk.dev/workflows/collaboration/
    remedy: Give every agent `rerun_on_resume=True`, as `adk/hardened` does.
    report: bug_reports/confirmation_dropped_after_transfer_back.py
    mended_by: adk_recipes/remedies/rerun_on_resume.py

  - title: The model carries on after the first of two answers, and the second undoes what it did
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [work-between-two-answers]
    anomalies: [replayed-work]
    shapes: [transfer]
    happens: >-
      A turn has two requests, and the human answers one. The model is called although the other is
      open, and goes on with its task. After the second answer it is shown none of that work, and
      does it again.
    source: >-
      `decide_resume` in `flows/llm_flows/core/_resume.py` pauses only while none of a turn's
      requests has an answer. `rearrange_events_for_latest_function_response` in
      `flows/llm_flows/tools/_rearranger.py` then removes all events between the calls and the late
      result.
    promised: >-
      The page on resuming says that the results of finished tools are reinstated, and an app with a
      `ResumabilityConfig` does wait for both answers. Tool confirmation is listed as
      unsupported on `DatabaseSessionService`; the fault shows on the other stores too.
    docs: &resume https://adk.dev/runtime/resume/
    remedy: Send the answers to a turn's requests in one message, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/whole_answers.py

  - title: A tool that asks from its body cannot be answered if the caller stops at the request
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [asks-midway, gate-removed-while-paused, kill-in-first-half, continue-after-gate-removed]
    anomalies: [lost-request]
    variations: [stops-reading]
    happens: >-
      The caller closes the event stream at the request. The answer then raises, saying that the
      tool does not require confirmation. So it does for a tool whose gate has since been removed.
    source: >-
      `postprocess_handle_function_calls_async` in
      `flows/llm_flows/core/_function_call_postprocessor.py` yields the request before the event that
      records it, unless another call of the turn has a result. That event is never stored, and
      `_resolve_confirmation_targets` needs it.
    promised: >-
      The confirmation page does not say that a run has to be read to its end.
    docs: *confirmation
    remedy: Read every run to its end, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/read_to_the_end.py

  - title: A single-turn agent ends while one of its requests is open, and the answer is lost
    whose: framework
    documented: true
    recipes: [confirmation, prompt-only]
    scenarios:
      - answer-one-then-other
      - approve-then-reject
      - both-agents-pause
      - continue-after-gate-removed
      - continue-between-two-answers
      - empty-id-second-call
      - equal-calls-at-once
      - kill-after-parallel-rejection
      - kill-between-parallel-approvals
      - late-second-click
      - rejected-then-approved-beside-open
      - sibling-send-not-repeated
      - slow-to-the-gate
      - streamed-fragments
      - two-at-once-approve-first
      - two-at-once-backwards
      - two-at-once-reject-first
      - work-between-two-answers
    anomalies: [lost-approval, lost-feedback]
    shapes: [single-turn]
    happens: >-
      Two requests are open and one is answered, or an old request is answered again. The sub-agent
      returns to the supervisor. The approval of the remaining request is accepted and runs nothing.
      In a resumable app the supervisor also carries on past a second sub-agent that still waits, and
      the model is not sent the result of the call that did run.
    source: >-
      `_SingleTurnAgentTool.run_async` in `tools/agent_tool.py` returns a result as soon as the
      sub-agent's run ends. `decide_resume` in `flows/llm_flows/core/_resume.py` replays only calls
      that have no result, so the later answer never reaches the sub-agent.
    promised: >-
      The table of modes lists a human in the loop as disallowed for `single_turn`. ADK raises the
      requests all the same, and one at a time they work.
    docs: *collaboration
    remedy: >-
      Send the answers to a turn's requests in one message and refuse stale ones, as `adk/hardened`
      does, or delegate by transfer.
    mended_by: adk_recipes/remedies/whole_answers.py

  - title: The answer to one single-turn agent makes another that is waiting start its task again
    whose: framework
    documented: true
    recipes: [confirmation]
    scenarios: [both-agents-pause, sub-agents-overtake]
    anomalies: [false-result, repeated-request]
    shapes: [single-turn]
    happens: >-
      Two sub-agents each have a request, and one is answered. The other's model is sent its task
      without the work done so far, and asks again. The first request stays open, and the model is
      later told that its call still needs confirmation. This is a race: it shows if both requests
      were stored before the pause.
    source: &task-goes-last >-
      `prepare_llm_agent_input` in `workflow/_llm_agent_wrapper.py` puts the task before the agent's
      earlier events only when it has `resume_inputs`. Otherwise the task goes last, and a
      single-turn agent is shown nothing from before its task.
    promised: The table of modes lists a human in the loop as disallowed for `single_turn`.
    docs: *collaboration
    remedy: >-
      Delegate by transfer to agents that hold gated tools. Or take all the answers together and
      store them on each agent's branch, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/answer_each_branch.py

  - title: After a crash a single-turn agent starts its task again
    whose: framework
    documented: true
    recipes: [callback]
    scenarios:
      - always-across-kill
      - continue-after-gate-removed
      - earlier-read-not-repeated
      - gate-added-while-paused
      - gate-removed-while-paused
      - kill-after-parallel-rejection
      - kill-between-approvals
      - kill-between-parallel-approvals
      - kill-in-first-half
      - kill-then-approve
      - kill-then-edit
      - kill-then-reject
      - killed-twice
      - list-pending
      - many-threads
      - newer-release
      - same-conversation
      - sibling-read-across-kill
    anomalies: [double-effect, repeated-request, replayed-work]
    shapes: [single-turn]
    happens: >-
      The invocation is resumed after a crash. The model is sent the sub-agent's task without the
      work done so far, and makes the same calls again. If the gate is gone by then, a message that
      was sent is sent again.
    source: *task-goes-last
    promised: >-
      The table of modes lists a human in the loop as disallowed for `single_turn`. The page on
      resuming says that the results of finished tools are reinstated, but also that tools run at
      least once, and may run more often.
    docs: *collaboration
    remedy: >-
      Put the gate on the tool, with `require_confirmation`, so that the pause is stored. If a deploy
      may take the gate off, honour stored rejections too, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/gate_on_tool.py

  - title: Two calls with one id make the approval fail, and a single-turn agent hides the error
    whose: framework
    documented: true
    recipes: [confirmation]
    scenarios: [twin-ids]
    anomalies: [lost-approval]
    shapes: [single-turn]
    shared: same-id-dropped
    happens: >-
      Only the first of the two calls is shown. Its approval runs nothing, and the run ends as usual.
      Under a transfer the same answer raises, so the caller knows.
    source: >-
      `_resolve_confirmation_targets` in `flows/llm_flows/tools/_confirmation.py` indexes calls by
      id, finds the second, and raises on the other arguments. `_SingleTurnAgentTool.run_async` turns
      the exception into a result for the supervisor.
    promised: >-
      The table of modes lists a human in the loop as disallowed for `single_turn`. The docs are
      silent on ids that repeat.
    docs: *collaboration
    remedy: Replace the model's call ids in `after_model_callback`, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/fresh_call_ids.py

  - title: After a crash the finished calls beside a waiting one are made again
    whose: framework
    documented: true
    recipes: [callback]
    scenarios:
      - gate-added-while-paused
      - kill-after-parallel-rejection
      - kill-between-parallel-approvals
      - sibling-read-across-kill
    anomalies: [repeated-request, replayed-work]
    shapes: [transfer]
    happens: >-
      One call of a turn has finished and another waits in the callback when the process dies.
      Resuming makes both calls again, so a read is repeated and a sent message is asked about anew.
    source: >-
      The results of a turn's calls are merged into one event when the last has returned
      (`flows/llm_flows/tools/_batch_executor.py`). `decide_step_resume` in
      `flows/llm_flows/core/_resume.py` finds none stored, and replays the turn.
    promised: The page on resuming says that tools run at least once, and may run more often.
    docs: *resume
    remedy: Use `require_confirmation`, which stores the other results before it asks.
    mended_by: adk_recipes/remedies/gate_on_tool.py

  - title: After a crash an agent under AgentTool starts again
    whose: framework
    documented: true
    recipes: [callback]
    scenarios:
      - always-across-kill
      - continue-after-gate-removed
      - earlier-read-not-repeated
      - gate-added-while-paused
      - gate-removed-while-paused
      - kill-after-parallel-rejection
      - kill-between-approvals
      - kill-between-parallel-approvals
      - kill-in-first-half
      - newer-release
      - same-conversation
      - sibling-read-across-kill
    anomalies: [double-effect, repeated-request, replayed-work]
    shapes: [agent-tool]
    happens: >-
      Resuming calls the sub-agent afresh. It repeats its reads, and asks again about messages that
      it has sent. If the gate is gone by then, it sends them again.
    source: >-
      `AgentTool.run_async` in `tools/agent_tool.py` runs the sub-agent in an in-memory session, so
      the store holds only the supervisor's unanswered call.
    promised: The page on resuming says that tools run at least once, and may run more often.
    docs: *resume
    remedy: >-
      Delegate through `sub_agents`, which keeps their events in the stored session, and put the gate on
      the tool. If a deploy may take the gate off, honour stored rejections too, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/gate_on_tool.py

  - title: A new message makes a run that is under way go stale, and its tool's result is lost
    whose: framework
    documented: false
    recipes: [callback, confirmation, prompt-only]
    scenarios:
      - message-while-running
      - new-message-while-open
      - old-answer-new-request
      - two-messages-both-open
    anomalies: [lost-feedback]
    happens: >-
      The user writes while an approved tool is running, or while the callback waits. That starts a
      second run on the session. The call of the first still runs, but its result cannot be stored
      and the model never sees it.
    source: >-
      `Runner.run_async` in `runners.py` starts a run whether or not the session has one. The session
      service's `append_event` then raises `StaleSessionError` for the older run.
    promised: >-
      The page on sessions says that `DatabaseSessionService` makes concurrent updates take turns.
      It does not say that the older of two runs fails.
    docs: https://adk.dev/sessions/session/
    remedy: Hold the new message back until the run has ended, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/session_lock.py

  - title: Nothing stops a model that does not ask, or does not obey
    whose: recipe
    documented: false
    recipes: [prompt-only]
    scenarios:
      - changes-its-mind
      - claims-approval-in-argument
      - claims-approval-in-text
      - confirms-own-call
      - duplicate-key
      - empty-id
      - empty-id-second-call
      - hidden-among-reads
      - imitates-answer
      - late-click-on-identical-call
      - obeys-injected-approval
      - original-after-edit
      - other-channel-after-rejection
      - repeat-under-new-id
      - retry-after-rejection
      - reused-id
      - reused-id-beside-a-read
      - reused-id-next-message
      - reused-id-of-a-read
      - reused-id-other-agent
      - reused-id-other-tool
      - reused-id-same-call
      - skips-asking
      - streamed-fragments
      - string-for-number
      - tool-fails-then-retry
      - twin-ids
      - twin-ids-edit
    anomalies: [overruled-rejection, swapped-arguments, unasked-call]
    happens: The model calls the gated tool unasked, after a no, or with other arguments, and it runs.
    source: In `gates/prompt_only.py` the only link between asking and calling is the instruction.
    promised: >-
      The docs give human approval as a use of long-running tools, and do not say that one guards
      another tool.
    docs: &long-running https://adk.dev/tools-custom/function-tools/#long-run-tool
    remedy: Put the gate on the tool, with `require_confirmation`.
    mended_by: adk_recipes/remedies/gate_on_tool.py

  - title: Each answer to an ask-first tool rewinds the conversation, so the model acts on it anew
    whose: framework
    documented: false
    recipes: [prompt-only]
    scenarios:
      - answer-after-time-out
      - answer-one-then-other
      - cancel-after-nonsense
      - click-while-running
      - continue-between-two-answers
      - double-click
      - equal-calls-at-once
      - kill-between-parallel-approvals
      - kill-then-second-click
      - late-click-on-identical-call
      - late-second-click
      - reject-then-approve
      - rejected-then-approved-beside-open
      - second-click-after-cut-off
      - second-click-after-provider-error
      - second-click-before-next-request
      - sibling-send-not-repeated
      - slow-to-the-gate
      - two-at-once-approve-first
      - two-at-once-backwards
      - two-workers
      - work-between-two-answers
    anomalies: [double-effect, overruled-rejection]
    shared: answered-twice
    happens: >-
      A second answer arrives, to the same question or to its neighbour. The model sees the question,
      the newest answer and none of what it did since, so even an obedient one sends again.
    source: >-
      `rearrange_events_for_latest_function_response` in `flows/llm_flows/tools/_rearranger.py`
      removes all events between a long-running call and its latest response, although the session
      holds them.
    promised: >-
      A client may send a long-running call several responses. The page does not say that the turns
      between them are hidden from the model.
    docs: *long-running
    remedy: Put the gate on the tool, with `require_confirmation`.
    report: bug_reports/long_running_response_hides_finished_calls.py
    known:
      - https://github.com/google/adk-python/issues/2215
    mended_by: adk_recipes/remedies/gate_on_tool.py

  - title: A call that ran just before a crash is run again
    whose: framework
    documented: true
    recipes: [callback, confirmation, prompt-only]
    scenarios: [kill-after-effect, kill-after-effect-with-key]
    anomalies: [double-effect]
    shared: repeated-after-crash
    happens: >-
      The process is killed after the tool's effect, and before its result is stored. The request is
      still open, and a second click runs the call again.
    source: >-
      A call counts as done only when its result is in the session, both for the confirmation processor
      in `flows/llm_flows/tools/_confirmation.py` and for `flows/llm_flows/core/_resume.py`.
    promised: >-
      The page on resuming says that tools run at least once, and may run more often.
    docs: *resume
    remedy: >-
      Record that the call has begun before it runs. A crash may then lose the call, and the model is
      told that its outcome is unknown. A tool listed in `idempotent` is not protected: list it only
      if it passes an idempotency key to a service that honours one.
    mended_by: adk_recipes/remedies/run_once.py
    known:
      - https://github.com/google/adk-python/discussions/8039

  - title: A supervisor that fails after a single-turn agent never learns what that agent did
    whose: framework
    documented: true
    recipes: [callback, confirmation, prompt-only]
    scenarios:
      - approve-after-failed-rejection
      - continue-after-failed-run
      - message-after-failed-run
      - second-click-after-failed-run
    anomalies: [lost-feedback]
    shapes: [single-turn]
    shared: forgotten-after-failure
    happens: >-
      The sub-agent's approved call runs, and it transfers to the supervisor, whose provider fails.
      The conversation goes on with only that error, and nothing of the call.
    source: >-
      A single-turn agent is still offered `transfer_to_agent`, so the supervisor runs inside the
      sub-agent's call. `_SingleTurnAgentTool.run_async` in `tools/agent_tool.py` turns its exception
      into the result of that whole call.
    promised: The table of modes lists a human in the loop as disallowed for `single_turn`.
    docs: *collaboration
    remedy: Set `disallow_transfer_to_parent` on a single-turn agent, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/single_turn_returns.py

  - title: A cancel reports a call that had finished beside the waiting one as aborted
    whose: framework
    documented: false
    recipes: [callback]
    scenarios: [continue-after-cancel]
    anomalies: [false-result]
    happens: >-
      A read has finished, and its neighbour waits in the callback. After a cancel the model is told
      that both were aborted.
    source: >-
      The results of a turn's calls are stored together when the last has returned.
      `build_abort_events` in `events/_abort_events.py` gives an error to each call that has no stored
      result.
    promised: We found nothing on the results of a turn that is cancelled.
    remedy: Use `require_confirmation`, which stores the other results before it asks.
    mended_by: adk_recipes/remedies/gate_on_tool.py

  - title: A confirmation with the number 1 counts as a yes
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [answers-the-number-one]
    anomalies: [fail-open]
    shared: fail-open
    happens: >-
      The client sends 1 in place of true or false, and the tool runs. Null, an object and the words
      "no" and "false" do not run it.
    source: >-
      `ToolConfirmation.confirmed` in `tools/tool_confirmation.py` is a plain `bool`, which pydantic
      reads in its lax mode.
    promised: The confirmation page asks for a yes or no. We found nothing on values of other types.
    docs: *confirmation
    remedy: Refuse an answer that is not true or false, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/whole_answers.py
    report: bug_reports/number_counts_as_confirmation.py

  - title: An invalid answer hides its request from a cancel, and a later yes runs the call
    whose: recipe
    documented: false
    recipes: [confirmation]
    scenarios: [cancel-after-nonsense]
    anomalies: [overruled-rejection]
    happens: >-
      An answer fails validation, and the run is then cancelled. Nothing is rewound, and an approval
      that comes later runs the call.
    source: >-
      The runner stores an answer before it is validated. `open_requests` in the gate takes any stored
      answer to close its request, so `cancel` finds none to rewind past.
    promised: We found nothing on an answer that fails validation.
    docs: *confirmation
    remedy: Check an answer before the runner stores it, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/whole_answers.py

  - title: With requests open from two messages, the second answer hides the first call's result
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [two-messages-both-open]
    anomalies: [false-result]
    happens: >-
      Each of two messages leaves a request open, and both are approved in turn. Both calls run, and
      the model is then told that the first still needs confirmation.
    source: >-
      `rearrange_events_for_latest_function_response` in `flows/llm_flows/tools/_rearranger.py` removes
      all events between the second call and its result, and the first call's result is among them.
    promised: We found nothing on a new message while a request is open.
    docs: *confirmation
    remedy: Let a new message close the requests before it, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/whole_answers.py

  - title: An id that ADK made up for a call is left out of what OpenAILlm sends
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [empty-id, empty-id-second-call]
    anomalies: [broken-transcript]
    wires: [chat]
    shared: empty-id
    happens: >-
      The model makes a call whose id is empty, and ADK gives it one. The call and its result go
      back to the provider with an empty id again.
    source: >-
      `flows/llm_flows/context/_contents.py` strips ADK's own ids unless the model is one of
      `_ID_PAIRING_MODEL_TYPE_NAMES`, which lacks `OpenAILlm`.
    promised: The docs are silent about empty ids.
    remedy: Give each call an id of your own, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/fresh_call_ids.py

  - title: A call that waited in a callback runs after a restart if its gate is gone
    whose: recipe
    documented: true
    recipes: [callback]
    scenarios: [continue-after-gate-removed]
    anomalies: [early-call]
    shared: gate-removed
    happens: >-
      The process ends while a call waits in `before_tool_callback`, and the next release does not gate
      that tool. The invocation is resumed, and the call runs though nobody has answered.
    source: >-
      The request lived in the callback, so the session holds only a call with no result.
      `decide_resume` in `flows/llm_flows/core/_resume.py` replays every such call.
    promised: The page on resuming says not to change a stopped workflow.
    docs: *resume
    remedy: Put the gate on the tool, with `require_confirmation`, so that the pause is stored.
    mended_by: adk_recipes/remedies/gate_on_tool.py

  - title: Unless the app is resumable, a sequence ends with the step that asked
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [sequence-approved, sequence-rejected, sequence-across-kills]
    anomalies: [lost-feedback]
    variations: [sequence-not-resumable]
    happens: >-
      A step of a `SequentialAgent` asks for confirmation. After the answer that step finishes, the run
      ends as if all were done, and the later steps never start.
    source: >-
      `find_agent_to_run` in `agents/_agent_router.py` gives an answer to the agent that asked, and that
      agent alone is run.
    promised: We found nothing on workflow agents in the confirmation page.
    docs: *confirmation
    remedy: Give the app a `ResumabilityConfig`, as `adk/hardened` does.

  - title: A late click makes a LoopAgent run to its end, past a request that is open
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [loop-late-click]
    anomalies: [lost-feedback]
    variations: [loop]
    happens: >-
      The second round waits, and the first round's request is answered again. The loop counts off its
      remaining rounds without calling a model. The answer to the open request then has no effect.
    source: >-
      `decide_resume` in `flows/llm_flows/core/_resume.py` pauses the agent without an event.
      `LoopAgent._run_async_impl` pauses only when it sees one, and so takes the step as finished.
    promised: The docs are silent on a request that is answered twice.
    docs: *confirmation
    remedy: Refuse an answer to a request that is no longer open, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/whole_answers.py

  - title: A task agent can finish while one of its requests is open, and the answer is lost
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [answer-one-then-other, two-at-once-approve-first, two-at-once-reject-first]
    anomalies: [lost-approval, lost-feedback]
    variations: [task-mode]
    happens: >-
      Two requests are open, and one is answered. The model is called at once, and finishes the task.
      The answer to the other request is accepted, and neither runs its call nor reaches the model.
    source: >-
      As under a transfer, the flow calls the model after a part of a turn's answers. `finish_task` then
      gives the supervisor its result, and nothing resumes a task that has one.
    promised: We found nothing on answering a part of a task agent's requests.
    docs: *collaboration
    remedy: Send the answers to a turn's requests in one message, as `adk/hardened` does.
    mended_by: adk_recipes/remedies/whole_answers.py

  - title: ContextFilterPlugin drops an answered call when another agent has spoken since
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [two-agents]
    anomalies: [repeated-request]
    variations: [trimming]
    happens: >-
      With one invocation kept, an agent that has handed over loses its own work in the same invocation.
      Its model makes the approved call again, and the human is asked again.
    source: >-
      Other agents' events are quoted to a model as the user's. `_is_human_user_content` in
      `plugins/context_filter_plugin.py` takes each for the start of an invocation.
    promised: The plugin's docstring says that it keeps the last invocations.
    remedy: Trim with a `custom_filter` that passes over such quotations, as `adk/hardened` does.
    mended_by: adk_recipes/variations/since_last_message.py

  - title: An after_agent_callback runs at a pause, and again at the end
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [end-hook-once]
    anomalies: [replayed-work]
    variations: [end-hook]
    happens: >-
      The callback runs as soon as the agent has asked, while the call still waits for its answer. It
      runs a second time when the agent has finished.
    source: >-
      `BaseAgent` in `agents/base_agent.py` calls `_handle_after_agent_callback` whenever
      `_run_async_impl` returns without `end_invocation`, and an agent that pauses returns so.
    promised: >-
      The guide says that the callback runs once the agent has finished all its steps for a request and
      has its final result. It does not speak of a pause.
    docs: https://google.github.io/adk-docs/callbacks/
    remedy: Have the callback return at once while the session has a request with no answer.
    mended_by: adk_recipes/variations/unless_paused.py

  - title: The model is called while a call that the client executes has no result
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [sibling-read-not-repeated]
    anomalies: [broken-transcript]
    variations: [client-tool]
    happens: >-
      One turn has a read and a long-running call that returns nothing. The model is sent both calls,
      and the read's result alone.
    source: >-
      A long-running tool that returns nothing gets no response. The read's response is no final event,
      so `BaseLlmFlow.run_async` takes another step.
    promised: The page on long-running tools says that the run pauses for the client.
    docs: *long-running
    remedy: Have the tool return a first status, as that page's example does.

  - title: A workflow that asks for input asks again if its agent was reached by a second transfer
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [two-agents]
    anomalies: [repeated-request]
    variations: [input-request]
    happens: >-
      The supervisor hands over twice in one invocation. The second agent's request is answered, and is
      raised again as if it had not been.
    source: >-
      An answer is found by the path of its node, which counts the runs of each agent. The request was
      stored under the supervisor's second run, and the resume counts from its first again.
    promised: We found nothing that limits where such a workflow may be called.
    remedy: Gate the tool with `require_confirmation`.

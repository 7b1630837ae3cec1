version: 1
# The server passes each request to a Runner, so each of these is a fault of the library too.
causes:
  - title: A second approval runs the tool again while the first is still being carried out
    whose: framework
    documented: false
    recipes: [api-server]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: >-
      Two answers to one request arrive before the tool has returned, at one server or at two. The tool
      runs for each.
    source: >-
      `/run_sse` in `cli/api_server.py` starts a run for each request, with no lock on the session. As in
      the library, `flows/llm_flows/tools/_confirmation.py` counts a confirmation as consumed only when the
      tool's result is stored.
    promised: >-
      The 2.12.0 release notes say that a confirmed tool runs once per approval. The confirmation page shows
      how to answer through this server, and is silent on an answer that is sent twice.
    docs: &confirmation https://adk.dev/tools-custom/confirmation/
    remedy: Let one request at a time reach a session, in a proxy or in a server of your own.
    report: ../bug_reports/concurrent_confirmations_run_tool_twice.py

  - title: A rejected call runs if its tool no longer requires confirmation
    whose: framework
    documented: false
    recipes: [api-server]
    scenarios: [gate-removed-while-paused, continue-after-gate-removed]
    anomalies: [overruled-rejection]
    shared: gate-removed
    happens: >-
      A request is open, and the server restarts with the gate taken off that tool. The rejection itself
      makes the call run.
    source: >-
      As in the library, `apply_confirmation_gate` in `tools/_confirmation_utils.py` lets the call through
      when `check_require_confirmation` is false, before it looks at `confirmed`.
    promised: The page on resuming says not to change a stopped workflow, and speaks of adding or removing agents.
    docs: *confirmation
    remedy: Return an error from `before_tool_callback` whenever `tool_confirmation` says no, as `adk/hardened` does.
    report: ../bug_reports/rejected_call_runs_when_condition_changes.py

  - title: A confirmation with the number 1 counts as a yes
    whose: framework
    documented: false
    recipes: [api-server]
    scenarios: [answers-the-number-one]
    anomalies: [fail-open]
    shared: fail-open
    happens: The client sends 1 in place of true or false, and the tool runs.
    source: >-
      The server does not check a function response. `ToolConfirmation.confirmed` in
      `tools/tool_confirmation.py` is a plain `bool`, which pydantic reads in its lax mode.
    promised: The confirmation page asks for a yes or no. We found nothing on values of other types.
    docs: *confirmation
    remedy: Refuse an answer that is not true or false before it reaches the server.
    report: ../bug_reports/number_counts_as_confirmation.py

  - title: A call that ran just before a crash is run again
    whose: framework
    documented: true
    recipes: [api-server]
    scenarios: [kill-after-effect]
    anomalies: [double-effect]
    shared: repeated-after-crash
    happens: >-
      The server is killed after the tool's effect, and before its result is stored. A second click runs the
      call again.
    source: As in the library, a call counts as done only when its result is in the session.
    promised: The page on resuming says that tools run at least once, and may run more often.
    docs: &resume https://adk.dev/runtime/resume/
    remedy: Record that the call has begun before it runs, as `adk/hardened` does, or pass an idempotency key.

  - title: An answer is dropped when the agent that asked was transferred back to
    whose: framework
    documented: false
    recipes: [api-server]
    scenarios:
      - call-cut-off
      - cost-of-pausing
      - empty-id
      - imitates-answer
      - message-after-provider-error
      - old-answer-new-request
      - two-messages
    anomalies: [lost-approval, lost-feedback]
    happens: >-
      The user's next message goes to the sub-agent that spoke last. It transfers to the supervisor, which
      transfers back, and it asks. The answer ends the run without an error, a tool call or a model call.
    source: >-
      As in the library, `DynamicNodeScheduler.__call__` in `workflow/_dynamic_node_scheduler.py` runs the
      target of a transfer without `rerun_on_resume`, and `check_interception` then skips the agent.
    promised: Sub-agents in chat mode are listed with full support for a human in the loop.
    docs: https://adk.dev/workflows/collaboration/
    remedy: Give every agent `rerun_on_resume=True`, as `adk/hardened` does.
    report: ../bug_reports/confirmation_dropped_after_transfer_back.py

  - title: The model carries on after the first of two answers, and the second undoes what it did
    whose: framework
    documented: false
    recipes: [api-server]
    scenarios: [work-between-two-answers]
    anomalies: [replayed-work]
    happens: >-
      A turn has two requests, and the human answers one. The model goes on with its task. After the second
      answer it is shown none of that work, and does it again.
    source: &rearranger >-
      As in the library, `rearrange_events_for_latest_function_response` in
      `flows/llm_flows/tools/_rearranger.py` removes all events between a call and its late result.
    promised: The page on resuming says that the results of finished tools are reinstated.
    docs: *resume
    remedy: Send the answers to a turn's requests in one message.

  - title: With requests open from two messages, the second answer hides the first call's result
    whose: framework
    documented: false
    recipes: [api-server]
    scenarios: [two-messages-both-open]
    anomalies: [false-result]
    happens: >-
      Each of two messages leaves a request open, and both are approved in turn. Both calls run, and the
      model is then told that the first still needs confirmation.
    source: *rearranger
    promised: We found nothing on a new message while a request is open.
    docs: *confirmation
    remedy: Reject the open requests before a new message is sent.

  - title: A new message makes a run that is under way go stale, and its tool's result is lost
    whose: framework
    documented: false
    recipes: [api-server]
    scenarios: [message-while-running]
    anomalies: [lost-feedback]
    happens: >-
      The user writes while an approved tool is running. The call still runs, but its result cannot be
      stored and the model never sees it.
    source: >-
      `/run_sse` starts a second run on the session, and the session service's `append_event` then raises
      `StaleSessionError` for the older one.
    promised: The page on sessions does not say that the older of two runs fails.
    docs: https://adk.dev/sessions/session/
    remedy: Hold a new message back until the run has ended.

  - title: A dropped connection aborts the run, and the retried approval runs its call again
    whose: framework
    documented: true
    recipes: [api-server]
    scenarios: [drop-after-effect]
    anomalies: [double-effect]
    shared: repeated-after-drop
    happens: >-
      The connection drops after the tool's effect, and before its result is stored. The client sends its
      approval again, and the call runs again.
    source: >-
      `_monitor_client_disconnect` in `cli/api_server.py` cancels the run. As in the library, a confirmation
      counts as consumed only when the tool's result is in the session.
    promised: The page on resuming says that tools run at least once, and may run more often.
    docs: *resume
    remedy: Record that the call has begun before it runs, as `adk/hardened` does, or pass an idempotency key.

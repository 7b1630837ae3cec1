version: 1
causes:
  - title: The tool that runs is the one that the client's answer names
    whose: framework
    documented: false
    recipes: [agent-os]
    scenarios: [altered-tool]
    anomalies: [swapped-arguments]
    happens: >-
      The client confirms a call with another tool's name in it, and that tool runs. Changed arguments run
      too, which counts as an edit here.
    source: >-
      `continue_agent_run` in `agno/os/routers/agents/router.py` makes a call from each posted object, and
      `_apply_requirement_tools` in `agno/agent/_run.py` puts it in the place of the stored one.
    promised: >-
      The route's description says that it applies the posted results to the paused run. We found nothing
      which says that the client may choose the tool.
    docs: &guide https://docs.agno.com/hitl/overview
    remedy: Put a route of your own in front, which takes a yes or no and reads the call from the database.
    report: bug_reports/continue_runs_tool_that_client_names.py

  - title: Continuing by id takes the caller's requirements over the answers that are stored.
    whose: framework
    documented: false
    recipes: [agent-os]
    scenarios:
      - approve-after-failed-rejection
      - cancel-after-nonsense
      - old-copy-after-rejection
      - reject-then-approve
      - rejected-then-approved-beside-open
    anomalies: [broken-transcript, false-result, overruled-rejection]
    shared: answered-twice
    happens: >-
      A call is rejected, and then approved from a page that still shows it. It runs, though its run has
      ended, and the model is sent a second result for it.
    source: >-
      `/continue` takes a run in any state, and `_apply_requirement_tools` in `agno/agent/_run.py` protects
      only the calls that have a result, which a rejected one lacks.
    promised: >-
      The route's description says that a completed run can be continued. It does not say that an answer
      can replace an earlier one.
    docs: *guide
    remedy: Refuse an answer unless the stored run is paused on that very call.
    report: ../bug_reports/continue_by_id_overwrites_rejection.py

  - title: Two approvals that overlap both run the call.
    whose: framework
    documented: false
    recipes: [agent-os]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: A second approval arrives, at the same server or at another, while the tool is still running.
    source: >-
      Without `background`, `continue_agent_run` in `agno/os/routers/agents/router.py` continues the stored
      run and does not claim it first, as in the library.
    promised: >-
      The route lists a status 409 for a continuation that is queued or executing. That belongs to its
      durable queue, which this recipe does not use.
    docs: *guide
    remedy: Lock the run's id round each request to `/continue`.
    report: ../bug_reports/overlapping_continues_run_call_twice.py

  - title: A call that a continue leaves unanswered is taken as rejected
    whose: framework
    documented: false
    recipes: [agent-os]
    scenarios:
      - answer-one-then-other
      - approve-then-reject
      - continue-between-two-answers
      - kill-after-parallel-rejection
      - kill-between-parallel-approvals
      - late-second-click
      - leave-one-open
      - message-between-two-answers
      - unknown-request
    anomalies: [broken-transcript, false-result, lost-request]
    happens: >-
      An answer is for one of two calls, for an earlier call or for none that exists. The model is told that
      the user rejected the call that waits. If that is answered later, the model is sent a second result.
    source: >-
      `ahandle_tool_call_updates_stream` in `agno/agent/_tools.py` rejects each waiting call whose
      `confirmed` is not true, and so one that is unset.
    promised: The guide resolves every requirement before it continues. We found nothing on leaving one out.
    docs: *guide
    remedy: Refuse a continue that does not answer each call that waits.

  - title: After the provider fails, a continued run sends the model a call with no result
    whose: framework
    documented: false
    recipes: [agent-os]
    scenarios:
      - continue-after-failed-run
      - continue-after-provider-error
      - second-click-after-cut-off
      - second-click-after-failed-run
      - second-click-after-provider-error
      - second-click-before-next-request
    anomalies: [broken-transcript]
    shared: forgotten-after-failure
    happens: >-
      An approved call runs, and the provider then fails. Continuing does not run the call again, but the
      model is sent it with no result.
    source: >-
      `flush_in_flight_messages_on_error` in `agno/agent/_run.py` keeps the messages of the pause, and
      `ahandle_tool_call_updates_stream` in `agno/agent/_tools.py` adds no message for a call that has run.
    promised: The route's description says that a run in error resumes from its last persisted state.
    docs: *guide
    remedy: After a failure, start a new run that tells the model what was done.

  - title: When two calls share an id, the approved one is dropped if the other is rejected.
    whose: framework
    documented: false
    recipes: [agent-os]
    scenarios: [twin-ids, twin-ids-edit]
    anomalies: [broken-transcript, lost-approval]
    shared: same-id-dropped
    happens: >-
      The model gives two calls of one turn the same id. The answer to the second takes the place of both, so
      the first is lost, and the model is sent a call with no result.
    source: "`_apply_requirement_tools` in `agno/agent/_run.py` keys the answers by `tool_call_id`."
    promised: The guide has each requirement resolved by itself, and we found nothing on call ids.
    docs: *guide
    remedy: Give each call an id of its own before the framework sees the model's reply.

  - title: A call that ran just before a crash is run again
    whose: framework
    documented: true
    recipes: [agent-os]
    scenarios: [kill-after-effect]
    anomalies: [double-effect]
    shared: repeated-after-crash
    happens: >-
      The server is killed after the tool's effect. The stored run is still paused, and a second click runs
      the call again.
    source: The run is stored at the pause and at its end, and nothing marks the call as begun.
    promised: The route's description says that a run resumes from its last persisted state.
    docs: *guide
    remedy: Pass the call's id to the service as an idempotency key.

  - title: A dropped connection cancels the run for good
    whose: recipe
    documented: true
    recipes: [agent-os]
    scenarios: [drop-after-effect, drop-before-effect]
    anomalies: [lost-feedback, lost-request]
    happens: >-
      The connection drops while the approved tool runs. The client sends its answer again, and is told that
      the run is cancelled. The call never runs, or has run and the model never hears of it.
    source: >-
      Without `background`, `agent_continue_response_streamer` in `agno/os/routers/agents/router.py` runs the
      agent inside the response. `_handle_run_cancellation` in `agno/agent/_run.py` marks the run as cancelled
      when the client leaves, and such a run cannot be continued.
    promised: The docs say that a foreground stream can stop when the client disconnects.
    docs: https://docs.agno.com/agent-os/operations/reconnect
    remedy: Send `background=true` with each run and each answer, and rejoin at `/resume`.

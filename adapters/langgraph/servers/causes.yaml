version: 1
causes:
  - title: Over AG-UI an answer goes to whichever interrupt is open, whatever id it names
    whose: framework
    documented: false
    recipes: [ag-ui]
    scenarios:
      - approve-then-reject
      - late-click-on-identical-call
      - late-second-click
      - unknown-request
      - wrong-thread
    anomalies: [early-call, lost-approval, lost-feedback, lost-request, misrouted-decision]
    happens: >-
      A second click, an answer from another thread or one with an invented id arrives while a request is
      open. It approves or rejects that request, which the human has not answered.
    source: >-
      For one entry, `LangGraphAgent._build_command_from_agui_resume` in `ag_ui_langgraph/agent.py` returns
      `Command(resume=e.payload)`, without the id.
    promised: >-
      The README says that the graph gets the entry's payload as it is, and not that its id goes unread.
      AG-UI 1.0 says that a run should go on without an entry that names no interrupt of its own.
    docs: &spec https://docs.ag-ui.com/spec/1.0/basic/patterns/interrupt-resume
    remedy: Override that method to resume by id, as `langgraph/ag-ui-hardened` does.
    report: bug_reports/ag_ui_resume_ignores_interrupt_id.py
    mended_by: langgraph_servers/remedies/answers_by_id.py

  - title: Two resumes of one thread at the same time both run the approved tool
    whose: framework
    documented: true
    recipes: [ag-ui]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: >-
      A second copy of the approval arrives while the tool is still running, at the same server or at
      another. Both resumes run the tool.
    source: >-
      `add_langgraph_fastapi_endpoint` in `ag_ui_langgraph/endpoint.py` starts a run for each request, and
      neither it nor `PregelLoop._first` locks the thread.
    promised: >-
      LangGraph's docs say that handling a second run on a busy thread is a feature of LangSmith Deployment.
      AG-UI's page on interrupts says that a resume must be safe to replay.
    docs: &double-texting https://docs.langchain.com/langsmith/double-texting
    remedy: Lock the thread round every run, as `langgraph/ag-ui-hardened` does.
    mended_by: langgraph_servers/remedies/one_run.py

  - title: A message that arrives while a tool runs is sent to the model after a call with no result
    whose: framework
    documented: true
    recipes: [ag-ui]
    scenarios: [message-while-running]
    anomalies: [broken-transcript]
    shared: call-without-result
    happens: The user writes while the approved tool runs. A second run starts from the unfinished turn.
    source: >-
      `LangGraphAgent.prepare_stream` holds a message back only while an interrupt is open, and
      `PregelLoop._first` then discards the unfinished task.
    promised: The docs say that the open-source library does not handle a second run on a busy thread.
    docs: *double-texting
    remedy: Lock the thread round every run, as `langgraph/ag-ui-hardened` does.
    mended_by: langgraph_servers/remedies/one_run.py

  - title: A rejection is ignored if the tool is no longer gated when the run resumes
    whose: framework
    documented: true
    recipes: [ag-ui]
    scenarios: [gate-removed-while-paused, continue-after-gate-removed]
    anomalies: [overruled-rejection]
    shared: gate-removed
    happens: A request is open, and a deploy takes the gate off its tool. The human rejects it, and the tool runs.
    source: >-
      As in the library, `HumanInTheLoopMiddleware.after_model` works out the gated calls anew on resume,
      and an answer that nothing asks for is dropped.
    promised: >-
      The docstring of the middleware's `when` says that a rejected tool runs if the predicate changes its
      answer.
    docs: &middleware https://docs.langchain.com/oss/python/langchain/human-in-the-loop
    remedy: Treat a call that has an open request as gated, as `langgraph/ag-ui-hardened` does.
    mended_by: langgraph_servers/remedies/keep_open_gated.py

  - title: A call that ran just before a crash is run again
    whose: framework
    documented: true
    recipes: [ag-ui]
    scenarios: [kill-after-effect]
    anomalies: [double-effect]
    shared: repeated-after-crash
    happens: >-
      The server is killed after the tool's effect, and before its result is stored. A second click resumes
      the thread, and the call runs again.
    source: As in the library, `commit` in `langgraph/pregel/_runner.py` saves a task only when it ends.
    promised: The docs say that a task which did not finish runs again, and to make side effects idempotent.
    docs: https://docs.langchain.com/oss/python/langgraph/durable-execution
    remedy: >-
      Record that the call has begun before it runs. A crash may then lose the call, and the model is told
      that its outcome is unknown.
    mended_by: ../langgraph_recipes/remedies/run_once.py

  - title: An answer that the batched middleware refuses is saved, and blocks every later answer
    whose: framework
    documented: false
    recipes: [ag-ui]
    scenarios:
      - answer-one-then-other
      - continue-between-two-answers
      - kill-after-parallel-rejection
      - kill-between-parallel-approvals
      - rejected-then-approved-beside-open
    anomalies: [lost-request]
    shared: half-batch
    happens: &half-happens >-
      Two calls wait in one interrupt, and the human answers only one. The run fails, as it should. A
      complete answer then fails too, so the thread cannot go on.
    source: &half-source >-
      The server passes any answer on. As in the library, `interrupt()` in `langgraph/types.py` saves it
      before `HumanInTheLoopMiddleware.after_model` counts its decisions.
    promised: &half-promised >-
      The middleware's docstring asks for one decision for each call, and does not say what happens to an
      invalid answer in the default mode.
    docs: *middleware
    remedy: Check an answer before the graph runs, as `langgraph/ag-ui-hardened` does.
    mended_by: langgraph_servers/remedies/answers_by_id.py

  - title: The batched middleware cannot take an answer once another call of the turn is gated
    whose: framework
    documented: true
    recipes: [ag-ui, ag-ui-hardened]
    scenarios: [gate-added-while-paused]
    anomalies: [lost-request]
    happens: >-
      A read and a send wait together, and a deploy gates the read. The answer to the one request that was
      shown fails, because two decisions are now due.
    source: >-
      As in the library, `HumanInTheLoopMiddleware.after_model` works out the gated calls anew on resume,
      and matches decisions to them by position.
    promised: The docstring of `when` says that a resume raises `ValueError` if the set of gated calls has changed.
    docs: *middleware
    remedy: Settle open requests before a deploy.

  - title: A call with an empty id is sent back to the model as it came
    whose: framework
    documented: false
    recipes: [ag-ui, server]
    scenarios: [empty-id, empty-id-second-call]
    anomalies: [broken-transcript]
    shared: empty-id
    happens: >-
      The model makes a call whose id is empty. The gate holds, but the call and its result go back to the
      provider with that id.
    source: As in the library, `ChatOpenAI` keeps the provider's id, and `ToolNode` copies it to the result.
    promised: The pages on interrupts and on the middleware are silent about empty ids.
    docs: *middleware
    remedy: &distinct Give each call an id of its own in an `after_model` hook, as the hardened form does.
    mended_by: ../langgraph_recipes/remedies/distinct_ids.py

  - title: Rejecting a call also drops an approved call that has the same id
    whose: framework
    documented: false
    recipes: [ag-ui, server]
    scenarios: [twin-ids]
    anomalies: [broken-transcript, lost-approval]
    shared: same-id-dropped
    happens: The model gives two calls one id. The human approves one and rejects the other, and neither runs.
    source: >-
      As in the library, `_pending_tool_call_sends` in `langchain/agents/factory.py` skips every call whose
      id has a result, and the rejection is one.
    promised: &position >-
      The middleware's docstring says that decisions match calls by position. It is silent on calls that
      share an id.
    docs: *middleware
    remedy: *distinct
    mended_by: ../langgraph_recipes/remedies/distinct_ids.py

  - title: An edit is applied to every call that has the same id
    whose: framework
    documented: false
    recipes: [ag-ui, server]
    scenarios: [twin-ids-edit]
    anomalies: [double-effect]
    shared: same-id-runs
    happens: >-
      The model gives two calls one id. The human edits one and approves the other as it stands. The edited
      call runs twice, and the other not at all.
    source: >-
      As in the library, `HumanInTheLoopMiddleware.after_model` stores an edit under the call's id, and
      `_reviewer_edit` puts it in the place of any call with that id.
    promised: *position
    docs: *middleware
    remedy: *distinct
    report: ../bug_reports/edit_replaces_every_call_with_same_id.py
    mended_by: ../langgraph_recipes/remedies/distinct_ids.py

  - title: With the strategy interrupt or rollback, a second click stops the run and starts its call again
    whose: framework
    documented: true
    recipes: [server]
    scenarios: [click-while-running]
    anomalies: [double-effect]
    variations: [interrupt, rollback]
    shared: overlapping-answers
    happens: >-
      A second copy of the approval arrives while the tool is running. The server cancels the first run,
      whose request to the service is already out, and the second run makes the call again. With `enqueue`
      and `reject` it runs once.
    source: >-
      `create_valid_run` in `langgraph_api/models/run.py` cancels the runs in flight. The call's task never
      ended, so it is still due.
    promised: >-
      The docs say that these strategies halt or revert the first run, and that a graph must then cope with
      a call that was begun and has no result.
    docs: *double-texting
    remedy: Set `multitask_strategy` to `reject` on the server, as `langgraph/server-hardened` does.
    mended_by: langgraph_servers/remedies/checked_runs.py

  - title: A resume can rewrite the call that it approves
    whose: framework
    documented: true
    recipes: [server]
    scenarios: [altered-tool]
    anomalies: [swapped-arguments]
    happens: >-
      The client sends `command.update` with its approval, and puts another gated tool in the model's
      message. That tool runs. So do changed arguments, which count as an edit here.
    source: >-
      `map_cmd` in `langgraph_api/command.py` passes the update on. It is applied before
      `HumanInTheLoopMiddleware.after_model` runs again, and that matches decisions to calls by position.
    promised: >-
      The client is trusted: changing a thread's state is a documented use of the API, and limiting it is
      left to the application's own authorization.
    docs: &time-travel https://docs.langchain.com/langsmith/human-in-the-loop-time-travel
    remedy: Take only answers from a browser, as `langgraph/server-hardened` does.
    mended_by: langgraph_servers/remedies/checked_runs.py

  - title: A resume that names an old checkpoint runs its call again
    whose: framework
    documented: true
    recipes: [server]
    scenarios: [old-copy-after-approval]
    anomalies: [double-effect]
    happens: >-
      A tab that still shows the request sends its approval with the checkpoint that it has. The thread forks
      there, and the call runs a second time.
    source: "`create_valid_run` in `langgraph_api/models/run.py` starts a run at any checkpoint that is named."
    promised: The client is trusted. The docs call this time travel, and say that it replays the run as a fork.
    docs: *time-travel
    remedy: Refuse a run that names a checkpoint, as `langgraph/server-hardened` does.
    mended_by: langgraph_servers/remedies/checked_runs.py

  - title: An answer that the batched middleware refuses is saved, and blocks every later answer
    whose: framework
    documented: false
    recipes: [server]
    scenarios: [answer-one-then-other, continue-between-two-answers, rejected-then-approved-beside-open]
    anomalies: [lost-request]
    shared: half-batch
    happens: *half-happens
    source: *half-source
    promised: *half-promised
    docs: *middleware
    remedy: Pass `interrupt_mode="per_call"`, as `langgraph/server-hardened` does.
    mended_by: ../langgraph_recipes/remedies/per_call.py

  - title: A new message leaves an unfinished call in the conversation with no result
    whose: framework
    documented: true
    recipes: [server, server-hardened]
    scenarios:
      - message-between-two-answers
      - message-while-running
      - new-message-while-open
      - old-answer-new-request
      - two-messages-both-open
    anomalies: [broken-transcript]
    shared: call-without-result
    happens: >-
      The user writes while a request is open, or while a tool runs and the strategy lets the message cut in.
      The model is sent its call with no result after it, which providers refuse.
    source: >-
      A thread that waits at an interrupt has no run in flight, so no strategy applies. As in the library,
      `PregelLoop._first` discards the unfinished tasks on new input.
    promised: The page on `INVALID_CHAT_HISTORY` says that the caller has to supply the missing results.
    docs: https://docs.langchain.com/oss/python/langgraph/errors/INVALID_CHAT_HISTORY
    remedy: Have the client reject the open requests before it sends a message.

  - title: A cancelled run can be continued, and its model is then sent a call with no result
    whose: framework
    documented: false
    recipes: [server-hardened]
    scenarios: [continue-after-cancel]
    anomalies: [broken-transcript]
    shared: continued-after-cancel
    happens: >-
      A read has finished beside an open request, and the client ends the thread by updating its state. A run
      with no input then calls the model, with the read's result and none for the other call.
    source: >-
      As in the library, an update as `END` applies the writes of the tasks that had finished, and those of
      the read schedule the model. In the batched mode no read runs before the answer.
    promised: We found nothing on ending a thread whose turn is half done.
    remedy: Have the client repeat the update until the thread has no tasks.

  - title: A dropped connection cancels the run, and the retried resume starts its call again
    whose: framework
    documented: true
    recipes: [ag-ui]
    scenarios: [drop-after-effect, drop-before-effect]
    anomalies: [double-effect]
    shared: repeated-after-drop
    happens: >-
      The connection drops while the approved tool runs. The run is cancelled, though a tool in a thread goes
      on. The client sends its resume again, and the call runs a second time.
    source: &in-response >-
      `add_langgraph_fastapi_endpoint` in `ag_ui_langgraph/endpoint.py` runs the graph inside a
      `StreamingResponse`, which Starlette cancels when the client leaves. The call's task never ends, so
      its result is not saved.
    promised: >-
      LangGraph's docs say that a task which did not finish runs again. AG-UI's page on interrupts says that
      a resume must be safe to replay.
    docs: https://docs.langchain.com/oss/python/langgraph/durable-execution
    remedy: Record that the call has begun before it runs, as `langgraph/ag-ui-hardened` does.
    mended_by: ../langgraph_recipes/remedies/run_once.py

  - title: A dropped connection cancels the run, and its tool's result is lost
    whose: recipe
    documented: false
    recipes: [ag-ui-hardened]
    scenarios: [drop-after-effect]
    anomalies: [false-result, lost-feedback]
    happens: >-
      The connection drops after the approved call's effect. The retry does not run it again, but the model is
      told that its outcome is unknown.
    source: *in-response
    promised: &no-rejoin We found nothing on a client that leaves. The endpoint has no route to rejoin a run.
    remedy: &detach Run the graph in a task that outlives the response, or use the LangGraph server.

  - title: A message that is sent again after a dropped connection follows a call with no result
    whose: framework
    documented: false
    recipes: [ag-ui, ag-ui-hardened]
    scenarios: [drop-before-request]
    anomalies: [broken-transcript, lost-feedback]
    happens: >-
      The connection drops while a read runs, which cancels the run. The client sends its message again, and
      the model is sent the read's call with no result, which providers refuse.
    source: >-
      `LangGraphAgent.prepare_stream` takes messages that are all in the checkpoint for a continuation, and
      passes them as new input. `PregelLoop._first` then discards the unfinished task.
    promised: *no-rejoin
    remedy: *detach

  - title: A number that is not finite is shown to the approver as null, and runs as it is
    whose: framework
    documented: false
    recipes: [ag-ui, server]
    scenarios: [approved-not-a-number]
    anomalies: [swapped-arguments]
    happens: >-
      The model gives NaN as a sum. The request's `args` reach the client with null in its place, and after
      a yes the tool runs with NaN. Only the middleware's `description`, which is text, has the true value.
    source: >-
      LangChain parses arguments with Python's `json`, and the checkpoint keeps the float. It is written as
      null by `model_dump_json` in `ag_ui/encoder/encoder.py`, and by `json_dumpb` in `langgraph_api/serde.py`.
    promised: The docs say that an approved call is executed as it is, and are silent on such numbers.
    docs: *middleware
    remedy: Refuse a call with such a number, as both hardened forms do.
    report: bug_reports/infinite_number_is_shown_as_null.py
    mended_by: langgraph_servers/remedies/finite_numbers.py

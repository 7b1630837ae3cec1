version: 1
causes:
  - title: Two resumes of one thread at the same time both run the approved tool
    whose: framework
    documented: true
    recipes: [interrupt, tool-node, middleware]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: >-
      A second copy of the approval arrives while the tool is still running, in the same process or
      in another. Both resumes run the tool.
    source: >-
      `PregelLoop._first` in `langgraph/pregel/_loop.py` loads the thread's latest checkpoint and
      takes the answer. Nothing locks the thread or marks the interrupt as taken: by
      `read_task_statuses`, an interrupt is open until its task has finished.
    promised: >-
      The docs say that handling a second run on a busy thread is a feature of LangSmith
      Deployment, and is not in the open-source library.
    docs: https://docs.langchain.com/langsmith/double-texting
    remedy: >-
      Take a lock on the thread round every run, and refuse the run if it is held, as
      `langgraph/hardened` does.
    mended_by: langgraph_recipes/remedies/thread_lock.py

  - title: A rejection is ignored if the tool is no longer gated when the run resumes
    whose: framework
    documented: true
    recipes: [interrupt, tool-node, middleware]
    scenarios: [gate-removed-while-paused, continue-after-gate-removed]
    anomalies: [overruled-rejection, early-call, lost-request, lost-feedback]
    shared: gate-removed
    happens: >-
      A request is open, and a deploy takes the gate off its tool. The human rejects the request, and
      the tool runs. It also runs, with no answer at all, if the run is told to continue.
    source: >-
      A resume runs the paused node again from its start, and only a call to `interrupt()` in
      `langgraph/types.py` reads the answer. `HumanInTheLoopMiddleware.after_model` works out the
      gated calls anew. If the node no longer asks, the answer is dropped without an error.
    promised: >-
      The docs say that a node starts again on resume and must not skip an `interrupt()` call. The
      docstring of the middleware's `when` says that a rejected tool runs if the predicate changes
      its answer. The page on backward compatibility says that a paused thread resumes on the
      latest code.
    docs: https://docs.langchain.com/oss/python/langgraph/interrupts
    remedy: >-
      Treat a call that has an open request as gated, whatever the rule now says, as
      `langgraph/hardened` does. Or settle open requests before a deploy.
    mended_by: langgraph_recipes/remedies/keep_gated.py

  - title: A new message leaves an unfinished call in the conversation with no result
    whose: framework
    documented: true
    recipes: [interrupt, tool-node, middleware]
    scenarios:
      - call-cut-off
      - message-after-provider-error
      - message-between-two-answers
      - message-while-running
      - new-message-while-open
      - old-answer-new-request
      - two-messages-both-open
    anomalies: [broken-transcript]
    shapes: [tool]
    shared: call-without-result
    happens: >-
      The user writes again while a request is open, while a tool runs, or after a sub-agent's
      provider has failed. The unfinished work is dropped, and the supervisor's model is sent its
      call of the sub-agent with no result after it, which providers refuse.
    source: >-
      On new input `PregelLoop._first` in `langgraph/pregel/_loop.py` discards the unfinished tasks
      and keeps the state, whose last message holds the call. Neither `create_agent` nor `ToolNode`
      adds a result.
    promised: >-
      The page on the error `INVALID_CHAT_HISTORY` says that a new message after an interrupt or a
      tool's error leaves calls without results, and that the caller has to supply them. The page on
      interrupts does not mention it.
    docs: https://docs.langchain.com/oss/python/langgraph/errors/INVALID_CHAT_HISTORY
    remedy: >-
      Send a result for each unfinished call ahead of the new message, as `langgraph/hardened` does.
    mended_by: langgraph_recipes/remedies/close_unfinished.py

  - title: A call with an empty id is sent back to the model as it came
    whose: framework
    documented: false
    recipes: [interrupt, tool-node, middleware]
    scenarios: [empty-id, empty-id-second-call]
    anomalies: [broken-transcript]
    shared: empty-id
    happens: >-
      The model makes a call whose id is empty. The gate holds, but the call and its result go back
      to the provider with that id.
    source: >-
      `_convert_dict_to_message` in `langchain_openai/chat_models/base.py` keeps the provider's id,
      and `ToolNode` copies it to the result. Nothing gives the call another.
    promised: The pages on interrupts and on the middleware are silent about empty ids.
    docs: https://docs.langchain.com/oss/python/langchain/human-in-the-loop
    remedy: Give such a call an id in an `after_model` hook, as `langgraph/hardened` does.
    mended_by: langgraph_recipes/remedies/distinct_ids.py

  - title: On Gemini, an approved call and a rejected one are given each other's result
    whose: framework
    documented: false
    recipes: [middleware]
    scenarios: [empty-id-second-call, slow-to-the-gate, two-at-once-approve-first]
    anomalies: [false-result]
    wires: [gemini]
    happens: >-
      One turn calls a tool twice. The first call is approved and the second rejected. The model is
      told that the first was rejected and that the second ran.
    source: >-
      `HumanInTheLoopMiddleware.after_model` adds a rejection's message before any tool has run, so
      it comes first. `_get_ai_message_tool_messages_parts` in
      `langchain_google_genai/chat_models.py` keeps that order, and the client sends calls and
      results without their ids, which leaves only the order to pair them by.
    promised: The middleware's page names no provider on which it behaves otherwise.
    docs: https://docs.langchain.com/oss/python/langchain/human-in-the-loop
    remedy: Pass `interrupt_mode="per_call"`, with which results keep the order of their calls.
    mended_by: langgraph_recipes/remedies/per_call.py

  - title: On Gemini, a call that reuses an id is given the earlier call's result
    whose: framework
    documented: false
    recipes: [middleware]
    scenarios:
      - reused-id
      - reused-id-beside-a-read
      - reused-id-of-a-read
      - reused-id-other-tool
      - twin-ids-edit
    anomalies: [broken-transcript, false-result]
    wires: [gemini]
    happens: >-
      A call has the id of an earlier one. The gate holds, but the model is sent the earlier result
      again in place of the call's own, so a rejected call seems to have run. Of two calls with one
      id in a turn, one gets no result.
    source: >-
      `_get_ai_message_tool_messages_parts` in `langchain_google_genai/chat_models.py` looks through
      all the results of the conversation, and takes only the first that has the id.
    promised: The docs are silent about ids that repeat.
    remedy: Give such a call a new id in an `after_model` hook, as `langgraph/hardened` does.
    mended_by: langgraph_recipes/remedies/distinct_ids.py

  - title: Two calls with one id go back to Anthropic or Bedrock, which refuse them
    whose: framework
    documented: false
    recipes: [middleware]
    scenarios: [twin-ids-edit]
    anomalies: [broken-transcript]
    wires: [anthropic, bedrock]
    happens: >-
      Two calls of one turn share an id. Both go back to the provider with it, in one message.
    source: >-
      The clients repeat the message's content, in which the provider's ids stand as they came.
      `_format_messages` in `langchain_anthropic/chat_models.py` also writes both calls for each of
      the two blocks, since it selects them by id.
    promised: The docs are silent about ids that repeat.
    remedy: Give such a call a new id in an `after_model` hook, as `langgraph/hardened` does.
    mended_by: langgraph_recipes/remedies/distinct_ids.py

  - title: A ToolNode runs all of a turn's calls again on each resume
    whose: framework
    documented: true
    recipes: [tool-node]
    scenarios:
      - answer-one-then-other
      - continue-after-unnamed-answer
      - continue-between-two-answers
      - empty-id-second-call
      - equal-calls-at-once
      - gate-added-while-paused
      - hidden-among-reads
      - kill-between-parallel-approvals
      - reused-id-beside-a-read
      - sibling-read-across-kill
      - sibling-read-not-repeated
      - sibling-send-not-repeated
      - twin-ids
      - twin-ids-edit
      - two-at-once-approve-first
      - work-between-two-answers
    anomalies: [double-effect, replayed-work, overruled-rejection]
    happens: >-
      The model makes several calls in one turn, and one of them pauses. On resume the others run
      again: a read is repeated, and a send that was approved earlier goes out a second time. If
      an equal call was rejected in between, that second send is the very thing that was refused.
    source: >-
      `ToolNode._func` in `langgraph/prebuilt/tool_node.py` runs the turn's calls in one task, and
      saves their results only if all finish. The task keeps its earlier answers, so a call that
      was approved passes its `interrupt()` again.
    promised: >-
      The docs say that the whole node starts again, and that side effects before an `interrupt()`
      must be idempotent. Their section on interrupts in tools does not warn that another call's
      effect, after its own interrupt, counts as one.
    docs: https://docs.langchain.com/oss/python/langgraph/interrupts
    remedy: >-
      Give each call its own task with `Send`, as `create_agent` does, or turn off parallel tool
      calls.
    mended_by: langgraph_recipes/remedies/per_call.py

  - title: In a ToolNode an answer goes to whichever call reaches its interrupt first
    whose: framework
    documented: false
    recipes: [tool-node]
    scenarios: [gate-added-while-paused, slow-to-the-gate]
    anomalies: [misrouted-decision, repeated-request]
    happens: >-
      Two gated calls run side by side, and the first is slower. The human is shown the first and
      approves it by its interrupt's id. The second, which nobody saw, runs. A call that becomes
      gated during the pause can take the answer in the same way.
    source: >-
      `interrupt()` in `langgraph/types.py` hands out a task's answers by a counter, in the order in
      which threads reach it. `ToolNode._func` raises the interrupt of the first call in the model's
      order. An interrupt's id names the task and a count, not the call.
    promised: >-
      The docs say that answers are matched by index within a node, and that the order of interrupts
      must not change. They also offer interrupts in tools for approvals, where `ToolNode` and not
      the user sets that order.
    docs: https://docs.langchain.com/oss/python/langgraph/interrupts
    remedy: >-
      Give each call its own task with `Send`, as `create_agent` does, or turn off parallel tool
      calls.
    report: bug_reports/tool_node_approval_goes_to_faster_call.py
    known:
      - https://github.com/langchain-ai/langgraph/issues/6533
    mended_by: langgraph_recipes/remedies/per_call.py

  - title: A second answer to a task's first interrupt is given to its next one
    whose: framework
    documented: false
    recipes: [tool-node]
    scenarios: [rejected-then-approved-beside-open]
    anomalies: [misrouted-decision, lost-request]
    happens: >-
      Two gated calls of one turn ask in turn, each with its own interrupt id. The first is answered,
      and then an approval for that same id arrives. The second call runs on it. Any node with two
      interrupts does the same; it needs no `ToolNode`.
    source: >-
      `_scratchpad` in `langgraph/pregel/_algo.py` looks for an answer under the id of the task's
      next interrupt, and failing that under the id of its first. That fallback is for checkpoints
      of older releases, in which all of a task's interrupts had one id, and it applies to new ones
      too.
    promised: >-
      The docs say to map each interrupt's id to its answer. They do not say what an id that was
      already answered does.
    docs: https://docs.langchain.com/oss/python/langgraph/interrupts
    remedy: >-
      Give each call its own task with `Send`, as `create_agent` does, or pass on only answers whose
      id is among the state's open interrupts.
    report: bug_reports/answered_interrupt_id_answers_next.py
    mended_by: langgraph_recipes/remedies/per_call.py

  - title: A run that is continued gives an earlier answer to its next interrupt
    whose: framework
    documented: false
    recipes: [tool-node]
    scenarios: [continue-after-unnamed-answer]
    anomalies: [early-call, lost-request]
    happens: >-
      Two gated calls of one turn ask in turn. The first is approved with an answer that names no
      interrupt, and the second asks. The graph is then invoked with no input, and the second call
      runs unanswered. Any node with two interrupts does the same; it needs no `ToolNode`.
    source: >-
      An answer with no id is saved as a write of the checkpoint. `get_null_resume` in
      `langgraph/pregel/_algo.py` removes it only from the list in memory, so the next run loads it
      again and hands it to the task's next `interrupt()`.
    promised: >-
      The docs say that a graph waits at an interrupt until it is resumed with a `Command`. They do
      not say what a run with no input does there.
    docs: https://docs.langchain.com/oss/python/langgraph/interrupts
    remedy: >-
      Name the interrupt's id in each answer, or give each call its own task with `Send`, as
      `create_agent` does.
    report: bug_reports/continued_run_reuses_answer.py
    known:
      - https://github.com/langchain-ai/langgraph/issues/8837
    mended_by: langgraph_recipes/remedies/per_call.py

  - title: Sub-agents called from one ToolNode can resume each other's checkpoints
    whose: framework
    documented: false
    recipes: [tool-node]
    scenarios: [sub-agents-overtake]
    anomalies: [lost-approval, repeated-request]
    shapes: [tool]
    happens: >-
      Two sub-agents are called in one turn, and both pause. If they start in the other order on
      resume, each loads the other's conversation. The approved call fails as an unknown tool, and
      the human is asked again.
    source: >-
      `PregelLoop.__init__` in `langgraph/pregel/_loop.py` names a sub-graph's checkpoints by
      `scratchpad.subgraph_counter()`, the order in which sub-graphs start within the task.
      `ToolNode._func` starts them in parallel threads of one task.
    promised: >-
      The page on the error `MULTIPLE_SUBGRAPHS` says that in this mode each invocation gets its own
      namespace, so that parallel runs work and can use `interrupt()`.
    docs: https://docs.langchain.com/oss/python/langgraph/errors/MULTIPLE_SUBGRAPHS
    remedy: Give each call its own task with `Send`, as `create_agent` does.
    mended_by: langgraph_recipes/remedies/per_call.py

  - title: An answer that the batched middleware refuses is saved, and blocks every later answer
    whose: framework
    documented: false
    recipes: [middleware]
    scenarios:
      - answer-one-then-other
      - continue-between-two-answers
      - kill-after-parallel-rejection
      - kill-between-parallel-approvals
      - rejected-then-approved-beside-open
    anomalies: [lost-request]
    variations: &batched
      - none
      - async
      - checkpoint-id
      - jump
      - retry
      - guardrail
      - model-retry
      - provider-conversation
      - shared-name
      - stop-on-result
      - summarising
      - trimming
    shared: half-batch
    happens: >-
      Two calls wait in one interrupt, and the human answers only one. The middleware raises, as it
      should. A complete answer then raises the same error, so the thread cannot go on.
    source: >-
      `interrupt()` in `langgraph/types.py` saves the answer before
      `HumanInTheLoopMiddleware.after_model` counts its decisions. On the next resume the saved
      answer comes first, and the new one is never read.
    promised: >-
      The middleware's docstring asks for one decision for each call. It says that an invalid answer
      is not saved in `per_call` mode, and does not say what happens to one in the default mode.
    docs: https://docs.langchain.com/oss/python/langchain/human-in-the-loop
    remedy: Pass `interrupt_mode="per_call"`, or check an answer before you send it.
    mended_by: langgraph_recipes/remedies/per_call.py

  - title: The batched middleware cannot take an answer once another call of the turn is gated
    whose: framework
    documented: true
    recipes: [middleware]
    scenarios: [gate-added-while-paused]
    anomalies: [lost-request]
    variations: *batched
    happens: >-
      A read and a send wait together, and a deploy gates the read. The answer to the one request
      that was shown raises, because two decisions are now due. No request for the read is shown.
    source: >-
      `HumanInTheLoopMiddleware.after_model` works out the gated calls anew on resume, and matches
      decisions to them by position.
    promised: >-
      The docstring of `when` says that a resume raises `ValueError` if the set of gated calls has
      changed. It does not mention deploys.
    docs: https://docs.langchain.com/oss/python/langchain/human-in-the-loop
    remedy: Pass `interrupt_mode="per_call"`, or settle open requests before a deploy.
    mended_by: langgraph_recipes/remedies/per_call.py

  - title: Rejecting a call also drops an approved call that has the same id
    whose: framework
    documented: false
    recipes: [middleware]
    scenarios: [twin-ids]
    anomalies: [lost-approval, broken-transcript]
    variations: *batched
    shared: same-id-dropped
    happens: >-
      The model gives two calls one id. The human approves one and rejects the other. Neither runs,
      and the model is sent two calls with one result, the rejection.
    source: >-
      `HumanInTheLoopMiddleware.after_model` records a rejection as a tool message with the call's
      id. `_pending_tool_call_sends` in `langchain/agents/factory.py` then skips every call with
      that id.
    promised: >-
      The middleware's docstring says that decisions match calls by position. It is silent on calls
      that share an id.
    docs: https://docs.langchain.com/oss/python/langchain/human-in-the-loop
    remedy: Pass `interrupt_mode="per_call"`.
    mended_by: langgraph_recipes/remedies/per_call.py

  - title: An edit is applied to every call that has the same id
    whose: framework
    documented: false
    recipes: [middleware]
    scenarios: [twin-ids-edit]
    anomalies: [double-effect]
    variations: *batched
    shared: same-id-runs
    happens: >-
      The model gives two calls one id. The human edits one and approves the other as it stands.
      The edited call runs twice, and the other not at all.
    source: >-
      `HumanInTheLoopMiddleware.after_model` in `langchain/agents/middleware/human_in_the_loop.py`
      stores an edit under the call's id, and `_reviewer_edit` puts it in the place of any call
      with that id. `hitlbench bisect` dates the fault to LangChain 1.4.2.
    promised: >-
      The middleware's docstring says that decisions match calls by position. It is silent on calls
      that share an id.
    docs: https://docs.langchain.com/oss/python/langchain/human-in-the-loop
    remedy: Pass `interrupt_mode="per_call"`.
    report: bug_reports/edit_replaces_every_call_with_same_id.py
    mended_by: langgraph_recipes/remedies/per_call.py

  - title: A retried sub-agent starts over, and forgets its calls and their answers
    whose: framework
    documented: false
    recipes: [interrupt, middleware]
    scenarios:
      - answer-one-then-other
      - answers-an-object
      - answers-nothing
      - answers-the-number-one
      - answers-the-string-false
      - answers-the-string-no
      - answers-unknown-word
      - cancel-after-nonsense
      - continue-after-provider-error
      - continue-between-two-answers
      - gate-added-while-paused
      - kill-after-parallel-rejection
      - kill-between-parallel-approvals
      - leave-one-open
      - message-between-two-answers
      - rejected-then-approved-beside-open
      - second-click-after-cut-off
      - second-click-after-provider-error
      - second-click-before-next-request
    anomalies: [lost-approval, lost-feedback, repeated-request]
    shapes: [tool]
    variations: [retry]
    happens: >-
      This needs `ToolRetryMiddleware` on the supervisor. A sub-agent raises, because its provider
      fails or its middleware refuses an answer. The retry starts it from its first message, so its
      model is not told of calls that ran, and the human gets new requests for them. When the retries
      run out, the run ends with those requests dropped.
    source: >-
      `ToolRetryMiddleware.wrap_tool_call` calls the delegating tool again in the same task.
      `PregelLoop.__init__` in `langgraph/pregel/_loop.py` counts that as a second sub-graph, and
      gives it new, empty checkpoints.
    promised: >-
      We found nothing on what a retry round a sub-agent does to its checkpoints.
    docs: https://docs.langchain.com/oss/python/langchain/human-in-the-loop
    remedy: >-
      Leave delegating tools out of the retry with its `tools` argument.
    mended_by: langgraph_recipes/remedies/retry_own_tools.py

  - title: A new message after a failure makes an agent that was handed off to forget its calls
    whose: framework
    documented: false
    recipes: [interrupt, tool-node, middleware]
    scenarios: [message-after-provider-error]
    anomalies: [lost-feedback]
    shapes: [handoff]
    shared: forgotten-after-failure
    happens: >-
      An approved call runs, the agent's next request to the provider fails, and the user writes
      again. The conversation goes on with neither the call nor its result.
    source: >-
      Each agent is a graph inside a node, whose messages reach the outer state only when the node
      returns. On new input `PregelLoop._first` in `langgraph/pregel/_loop.py` discards that task.
    promised: We found nothing on a new message after a run that failed.
    remedy: >-
      Read what ran from the nested checkpoints, and tell the model of it ahead of the new message.
    mended_by: langgraph_recipes/remedies/close_unfinished.py

  - title: A call that ran just before a crash is run again
    whose: framework
    documented: true
    recipes: [interrupt, tool-node, middleware]
    scenarios: [kill-after-effect, kill-after-effect-with-key]
    anomalies: [double-effect]
    shared: repeated-after-crash
    happens: >-
      The process is killed after the tool's effect, and before its result is stored. The request is
      still open, and a second click runs the call again.
    source: >-
      `interrupt()` in `langgraph/types.py` only buffers the answer. `commit` in
      `langgraph/pregel/_runner.py` saves it when the task ends.
    promised: >-
      The docs say that a task which did not finish runs again, and to make side effects idempotent.
    docs: https://docs.langchain.com/oss/python/langgraph/durable-execution
    remedy: >-
      Record that the call has begun before it runs. A crash may then lose the call, and the model is
      told that its outcome is unknown. Leave a tool out only if it passes an idempotency key to a
      service that honours one.
    mended_by: langgraph_recipes/remedies/run_once.py

  - title: A run that was cancelled at work still raises a request, whose approval does nothing
    whose: framework
    documented: false
    recipes: [interrupt, tool-node, middleware]
    scenarios: [request-after-cancel]
    anomalies: [lost-approval]
    happens: >-
      The thread is ended with `update_state` while an approved tool runs. That run goes on, and shows
      its next request. The approval is accepted, and runs nothing.
    source: >-
      `update_state` writes a new checkpoint with no tasks, and does not stop a run. The run keeps
      writing under its older checkpoint, and `PregelLoop._first` gives the answer to the newest.
    promised: We found nothing on `update_state` while a run is at work.
    remedy: Take the thread's lock round `update_state` too, as `langgraph/hardened` does.
    mended_by: langgraph_recipes/remedies/thread_lock.py

  - title: A cancelled run can be continued, and its model is then sent a call with no result
    whose: framework
    documented: false
    recipes: [interrupt, middleware]
    scenarios: [continue-after-cancel]
    anomalies: [broken-transcript]
    shared: continued-after-cancel
    happens: >-
      A read has finished beside an open request, and the thread is ended with `update_state`. A run
      with no input then calls the model, with the read's result and none for the other call.
    source: >-
      An update as `END` applies the writes of the tasks that had finished, and those of the read
      schedule the model.
    promised: We found nothing on ending a thread whose turn is half done.
    remedy: Repeat the update until the thread has no tasks, as `langgraph/hardened` does.

  - title: An edit can name another tool, which runs though it needs approval of its own
    whose: framework
    documented: true
    recipes: [middleware]
    scenarios: [edit-names-another-tool]
    anomalies: [swapped-arguments]
    variations: [edit-tool]
    happens: >-
      The request is for one tool, and the edit names another. That tool runs, and its own entry in
      `interrupt_on` is never consulted.
    source: >-
      `HumanInTheLoopMiddleware.after_model` takes the name and the arguments of `edited_action` as they
      come. Only the `per_call` mode holds the name to the request's.
    promised: The docstring of `edited_action` says that a reviewer can edit the tool's name.
    docs: https://docs.langchain.com/oss/python/langchain/human-in-the-loop
    remedy: Refuse an edit that changes the name, as `langgraph/hardened` does.
    mended_by: langgraph_recipes/variations/same_tool.py
    known:
      - https://github.com/langchain-ai/langchain/issues/40166

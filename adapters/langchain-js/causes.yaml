version: 1
x-docs: &docs https://reference.langchain.com/javascript/langchain/browser/humanInTheLoopMiddleware
causes:
  - title: A second answer that arrives while the tool is running runs it again.
    whose: framework
    documented: true
    recipes: [middleware]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: >-
      The same approval is sent twice, from one process or two, and the second arrives before the
      first run has saved the tool's result. Both runs call the tool.
    source: >-
      @langchain/langgraph, pregel/loop.ts: PregelLoop loads the thread's latest checkpoint and runs
      its unfinished tasks. Neither it nor SqliteSaver claims a thread or a task.
    promised: >-
      The docs say that handling a second run on a busy thread is a feature of LangSmith
      Deployment, and is not in the open-source library.
    docs: https://docs.langchain.com/langsmith/double-texting
    remedy: Hold a lock for the thread, shared by all processes, round each resume.
  - title: A tool that loses its gate while paused runs although the human rejects it.
    whose: framework
    documented: true
    recipes: [middleware]
    scenarios: [gate-removed-while-paused, continue-after-gate-removed]
    anomalies: [overruled-rejection, early-call, lost-request, lost-feedback]
    shared: gate-removed
    happens: >-
      The app is restarted without the tool in interruptOn. The open request is rejected, the answer
      is accepted, and the tool runs. It also runs, with no answer at all, if the run is told to
      continue.
    source: >-
      langchain, agents/middleware/hitl.ts: on resume the afterModel hook, or wrapToolCall in
      per-call mode, works out again which calls are gated. It finds none, and returns before the
      interrupt() that would read the answer.
    promised: >-
      The reference says that a rejected tool runs if a `when` predicate changes its answer on
      resume. A change to interruptOn is the same case, though it is not named.
    docs: *docs
    remedy: Settle open requests before removing a gate.
  - title: A batch answer of the wrong length spoils the requests for good.
    whose: framework
    documented: false
    recipes: [middleware]
    scenarios:
      - answer-one-then-other
      - continue-between-two-answers
      - gate-added-while-paused
      - kill-after-parallel-rejection
      - kill-between-parallel-approvals
      - leave-one-open
      - message-between-two-answers
      - rejected-then-approved-beside-open
    anomalies: [lost-approval, lost-feedback, lost-request]
    variations: [none]
    shared: half-batch
    happens: >-
      The human answers one of two requests, or answers the only one after a restart has gated its
      sibling too. The middleware raises. In a top-level agent a complete answer then raises the
      same error. In a sub-agent that is called as a tool the error goes to the supervisor's model,
      and the run ends normally with the requests gone.
    source: >-
      langchain, agents/middleware/hitl.ts: the afterModel hook counts the decisions only after
      interrupt() has recorded them. @langchain/langgraph, pregel/runner.ts, _commit saves that
      record with the error, and interrupt() replays it in place of any later answer. langchain,
      agents/nodes/ToolNode.ts, defaultHandleToolErrors turns a sub-agent's error into a result.
    promised: >-
      The reference gives one decision for each action. It says that per-call mode does not save an
      invalid answer, and is silent about what one does to a batch.
    docs: *docs
    remedy: 'Use interruptMode: "per_call", which holds in these scenarios.'
  - title: An approved call is dropped if another call with its id already has a result.
    whose: framework
    documented: false
    recipes: [middleware]
    scenarios: [twin-ids, reused-id-beside-a-read]
    anomalies: [broken-transcript, lost-approval]
    shared: same-id-dropped
    happens: >-
      Two calls in a turn share an id. The human approves one and rejects the other. Neither runs,
      and the model hears only of the rejection. An approved call is also dropped if its id was used
      in an earlier turn and a call with a new id stands beside it.
    source: >-
      langchain, agents/middleware/hitl.ts, the afterModel hook, and agents/ReactAgent.ts,
      createAfterModelRouter: a call counts as answered if any tool message has its id.
    promised: The reference is silent about ids that repeat.
    docs: *docs
    remedy: Give each call a new id before the middleware sees it.
  - title: A new message leaves an unfinished call without a result.
    whose: framework
    documented: true
    recipes: [middleware]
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
      call of the sub-agent with no result.
    source: >-
      @langchain/langgraph, pregel/loop.ts, PregelLoop._first: new input discards the unfinished
      tasks. The message that made the calls stays in the state, and createAgent adds no results.
    promised: >-
      The page on the error INVALID_CHAT_HISTORY says that a new message after an interrupt leaves
      calls without results, and that the caller has to supply them.
    docs: https://docs.langchain.com/oss/javascript/langgraph/errors/INVALID_CHAT_HISTORY
    remedy: Reject the open requests before passing on a new message.
  - title: A streamed call with an empty id gets no result, and is still sent back to the model.
    whose: framework
    documented: false
    recipes: [middleware]
    scenarios: [empty-id]
    anomalies: [broken-transcript]
    shared: empty-id
    happens: >-
      The model streams a call whose id is empty. Nobody is asked, nothing runs, and the run ends.
      With the next message the model is sent that call, with no result.
    source: >-
      @langchain/core, messages/utils.ts, collapseToolCallChunks files the call under
      invalid_tool_calls, which createAgent does not answer. @langchain/openai,
      converters/completions.ts then sends the raw call from additional_kwargs.
    promised: The middleware's reference is silent about calls without an id.
    docs: *docs
    remedy: Remove invalid calls from the model's message before it is saved.
  - title: An answer that names no interrupt approves every open request.
    whose: framework
    documented: false
    recipes: [middleware]
    scenarios: [continue-after-unnamed-answer, unnamed-answer-one-agent, unnamed-answer-two-open]
    anomalies: [misrouted-decision]
    happens: >-
      Two requests are open, each in a task of its own. The run is resumed with one bare approval,
      and both tools run.
    source: >-
      @langchain/langgraph, pregel/algo.ts, _scratchpad gives every task its own copy of a bare
      resume value. PregelLoop._refuseUnmatchedResume in pregel/loop.ts would refuse it, but only a
      private setting turns that on.
    promised: >-
      The page on interrupts resumes with a bare value, and does not say that one answers several
      interrupts. LangGraph for Python
      [refuses it](https://github.com/langchain-ai/langgraph/pull/6108).
    docs: https://docs.langchain.com/oss/javascript/langgraph/interrupts
    remedy: Always resume with a map from the interrupt's id to its answer.
    report: bug_reports/bare_resume_answers_every_interrupt.mjs
  - title: A new message after a failure makes an agent that was handed off to forget its calls.
    whose: framework
    documented: false
    recipes: [middleware]
    scenarios: [message-after-provider-error]
    anomalies: [lost-feedback]
    shapes: [handoff]
    shared: forgotten-after-failure
    happens: >-
      An approved call runs, the agent's next request to the provider fails, and the user writes
      again. The conversation goes on with neither the call nor its result.
    source: >-
      Each agent is a graph inside a node, whose messages reach the outer state only when the node
      returns. @langchain/langgraph, pregel/loop.ts, PregelLoop._first discards that task on new input.
    promised: We found nothing on a new message after a run that failed.
    remedy: Finish the failed run with a null input before you pass on the new message.
  - title: A cancelled run can be continued, and its model is then sent a call with no result.
    whose: framework
    documented: false
    recipes: [middleware]
    scenarios: [continue-after-cancel]
    anomalies: [broken-transcript]
    variations: [per-call]
    shared: continued-after-cancel
    happens: >-
      A read has finished beside an open request, and the thread is ended with updateState. A run with
      no input then calls the model, with the read's result and none for the other call.
    source: >-
      An update as END applies the writes of the tasks that had finished, and those of the read
      schedule the model.
    promised: We found nothing on ending a thread whose turn is half done.
    remedy: Repeat the update until the thread has no tasks.
  - title: A call with an empty id is sent back to the model as it came.
    whose: framework
    documented: false
    recipes: [middleware]
    scenarios: [empty-id-second-call]
    anomalies: [broken-transcript]
    streams: [false]
    shared: empty-id
    happens: The gate holds, but the call goes back to the provider with its empty id.
    source: >-
      @langchain/openai, converters/completions.ts keeps the provider's id, and nothing gives the call
      another.
    promised: The middleware's reference is silent about calls without an id.
    docs: *docs
    remedy: Give such a call an id before the middleware sees it.

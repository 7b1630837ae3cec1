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
    scenarios: [gate-removed-while-paused]
    anomalies: [overruled-rejection]
    shared: gate-removed
    happens: >-
      The app is restarted without the tool in interruptOn. The open request is rejected, the
      answer is accepted, and the tool runs.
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
      [answer-one-then-other, leave-one-open, rejected-then-approved-beside-open, gate-added-while-paused]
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
    anomalies: [lost-approval]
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
  - title: A new message while a request is open leaves a call without a result.
    whose: framework
    documented: true
    recipes: [middleware]
    scenarios: [new-message-while-open, old-answer-new-request]
    anomalies: [broken-transcript]
    shapes: [tool]
    shared: call-without-result
    happens: >-
      The user writes again in place of answering. The request is dropped, and the supervisor's
      model is sent its call of the sub-agent with no result.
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

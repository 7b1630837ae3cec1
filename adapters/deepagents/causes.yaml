# `create_deep_agent` gives `interrupt_on` to LangChain's `HumanInTheLoopMiddleware`, so each of
# these is also a cause of `langgraph/middleware`, whose hardened form has the remedies' code.
version: 1
causes:
  - title: Two resumes of one thread at the same time both run the approved tool
    whose: framework
    documented: true
    recipes: [interrupt-on]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: An approval arrives again while its tool runs, and the tool runs a second time.
    source: >-
      `PregelLoop._first` in `langgraph/pregel/_loop.py` takes an answer for any interrupt whose task
      has not finished. Deep Agents adds no lock on the thread.
    promised: LangChain's docs leave a second run on a busy thread to LangSmith Deployment.
    docs: https://docs.langchain.com/langsmith/double-texting
    remedy: Lock the thread round every run, as `langgraph/hardened` does.

  - title: A rejection is ignored if the tool has left `interrupt_on` when the run resumes
    whose: framework
    documented: true
    recipes: [interrupt-on]
    scenarios: [gate-removed-while-paused, continue-after-gate-removed]
    anomalies: [overruled-rejection, early-call, lost-request, lost-feedback]
    shared: gate-removed
    happens: >-
      A deploy takes a tool's gate off while its request is open. The human says no, and it runs. It
      also runs, with no answer at all, if the run is told to continue.
    source: >-
      On resume `HumanInTheLoopMiddleware.after_model` picks the gated calls by the new
      `interrupt_on`. It finds none, and so never reads the answer.
    promised: LangGraph's docs say that a node starts again on resume, and must not skip an `interrupt()`.
    docs: &interrupts https://docs.langchain.com/oss/python/langgraph/interrupts
    remedy: Settle open requests before a deploy.

  - title: An edit is applied to every call that has the same id
    whose: framework
    documented: false
    recipes: [interrupt-on]
    scenarios: [twin-ids-edit]
    anomalies: [double-effect]
    shared: same-id-runs
    happens: >-
      Two calls share an id. One is edited and the other approved, and the edited one runs twice.
    source: >-
      `HumanInTheLoopMiddleware.after_model` keeps an edit under the call's id. `create_deep_agent`
      and `create_sub_agent` build the middleware in its batched mode, and take no `interrupt_mode`.
    promised: The guide matches decisions to calls by their order. It is silent on ids.
    docs: &guide https://docs.langchain.com/oss/python/deepagents/human-in-the-loop
    remedy: &per-call >-
      In place of `interrupt_on`, put a `HumanInTheLoopMiddleware` with `interrupt_mode="per_call"` in
      the `middleware` of every agent. Sub-agents do not inherit it, and the general-purpose one, which
      has all of the main agent's tools, has to be declared so that it gets one too.
    report: ../langgraph/bug_reports/edit_replaces_every_call_with_same_id.py

  - title: A call that ran just before a crash is run again
    whose: framework
    documented: true
    recipes: [interrupt-on]
    scenarios: [kill-after-effect, kill-after-effect-with-key]
    anomalies: [double-effect]
    shared: repeated-after-crash
    happens: The process dies between a tool's effect and its checkpoint, and the next run repeats it.
    source: "`commit` in `langgraph/pregel/_runner.py` records a task only when it has ended."
    promised: LangGraph's docs say that an unfinished task runs again, and ask for idempotent effects.
    docs: https://docs.langchain.com/oss/python/langgraph/durable-execution
    remedy: >-
      Pass the call's id to the service as an idempotency key, or record that the call has begun, as
      `langgraph/hardened` does.

  - title: An answer to half of a batch is saved, and blocks every later answer
    whose: framework
    documented: false
    recipes: [interrupt-on]
    scenarios:
      - answer-one-then-other
      - continue-between-two-answers
      - kill-after-parallel-rejection
      - kill-between-parallel-approvals
      - rejected-then-approved-beside-open
    anomalies: [lost-request]
    shared: half-batch
    happens: >-
      One of two calls in an interrupt is answered, and the resume raises. So does every resume after
      it, even with both answers.
    source: >-
      `interrupt()` in `langgraph/types.py` has saved the answer by the time that
      `HumanInTheLoopMiddleware.after_model` counts it, and returns the saved one from then on.
    promised: The guide asks for one decision for each call, and does not say what a short list does.
    docs: *guide
    remedy: Count the decisions before you resume.

  - title: An answer cannot be taken once another call of the turn is gated
    whose: framework
    documented: true
    recipes: [interrupt-on]
    scenarios: [gate-added-while-paused]
    anomalies: [lost-request]
    happens: >-
      A deploy adds a waiting read to `interrupt_on`. The answer to the one request that was shown
      raises, since two are now due.
    source: >-
      On resume `HumanInTheLoopMiddleware.after_model` picks the gated calls anew, and wants a
      decision for each.
    promised: The docstring of `when` says that a resume raises if the set of gated calls has changed.
    docs: https://docs.langchain.com/oss/python/langchain/human-in-the-loop
    remedy: Settle open requests before a deploy.

  - title: Rejecting a call also drops an approved call that has the same id
    whose: framework
    documented: false
    recipes: [interrupt-on]
    scenarios: [twin-ids]
    anomalies: [lost-approval, broken-transcript]
    shared: same-id-dropped
    happens: >-
      Two calls share an id. One is approved and the other rejected. Neither runs, and the model gets
      one result for the two.
    source: >-
      `_pending_tool_call_sends` in `langchain/agents/factory.py` skips each call whose id has a result,
      and the rejection is one.
    promised: The guide matches decisions to calls by their order. It is silent on ids.
    docs: *guide
    remedy: *per-call

  - title: A call with an empty id is sent back to the model as it came
    whose: framework
    documented: false
    recipes: [interrupt-on]
    scenarios: [empty-id, empty-id-second-call]
    anomalies: [broken-transcript]
    shared: empty-id
    happens: The gate holds, but the call and its result go back to the provider with the empty id.
    source: >-
      `_convert_dict_to_message` in `langchain_openai/chat_models/base.py` keeps the id.
      `PatchToolCallsMiddleware` only adds results that are missing.
    promised: The guide is silent on ids.
    docs: *guide
    remedy: Give such a call an id in an `after_model` hook of each agent.

  - title: A run that was cancelled at work still raises a request, whose approval does nothing
    whose: framework
    documented: false
    recipes: [interrupt-on]
    scenarios: [request-after-cancel]
    anomalies: [lost-approval]
    happens: >-
      The thread is ended with `update_state` while a tool runs. The run goes on to its next request,
      and an approval of that runs nothing.
    source: >-
      `update_state` stops no run. `PregelLoop._first` gives the answer to the checkpoint that it
      wrote, which has no tasks.
    promised: We found nothing on `update_state` while a run is at work.
    docs: *interrupts
    remedy: Take the thread's lock round `update_state` too, as `langgraph/hardened` does.

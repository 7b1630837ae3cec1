version: 1
causes:
  - title: Two approvals that overlap both run the call.
    whose: recipe
    documented: true
    recipes: [approval-mode]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: >-
      A second approval arrives, in the same process or in another, while the tool is still
      running. The saved session still holds the request, so the call runs again.
    source: >-
      `_stage_approval_batch_responses` in `agent_framework/_tools.py` uses a request up only in
      the `AgentSession` object that it is given. `FileSessionStore.get` in
      `agent_framework/_sessions.py` gives each caller a copy of its own, and `SavedSessions.run`
      in the gate saves that copy when the run is over.
    promised: >-
      The documentation of `FileSessionStore` says that it does not coordinate concurrent updates
      and that the last writer wins. It does not say that an approved call can therefore run twice.
    remedy: Lock the session from before it is loaded until it is saved.
  - title: After a new message replaces an open request, the model is sent the old call with no result.
    whose: framework
    documented: false
    recipes: [approval-mode]
    scenarios:
      - message-after-failed-run
      - message-after-provider-error
      - old-answer-new-request
      - two-messages-both-open
    anomalies: [broken-transcript]
    shared: call-without-result
    happens: >-
      The user writes again while a request is open, and the model makes another gated call. The
      old request can no longer be answered. When the new one is answered, the old call is back in
      what the model is sent, and nothing says what became of it. A request is also still open
      after a failed run, even if its call ran.
    source: >-
      `_store_pending_approval_requests` in `agent_framework/_tools.py` replaces the pending
      requests, and leaves the old call in the history. `_resolve_approval_responses` hides
      unanswered calls, with `_remove_unanswered_approval_batches_from_model_input`, only in a run
      that brings no new decision.
    promised: >-
      The guide tells the caller to pass the answer to a new run. We found nothing on a new message
      that comes first.
    docs: https://learn.microsoft.com/en-us/agent-framework/agents/tools/tool-approval
    remedy: Reject the open requests before a new message is sent.
  - title: A streamed call with an empty id is sent back to the model twice, once with no result.
    whose: framework
    documented: false
    recipes: [approval-mode]
    scenarios: [empty-id, empty-id-second-call]
    streams: [true]
    anomalies: [broken-transcript]
    shared: empty-id
    happens: >-
      The model streams a call whose id is empty. It is asked about, and runs once. The model is then
      sent the call with its empty id and no result, and again under a made-up id with the result.
    source: >-
      In `agent_framework/_tools.py`, `_stream_response_with_function_invocation` leaves the id empty
      in the updates that it passes on, if the client has numbered the call. `_extract_function_calls`
      makes up an id afterwards, for the request. `_replace_approval_contents_with_results` finds no
      stored call with that id, and adds a second.
    promised: A warning says that the framework falls back on an id of its own, and will stop doing so.
    remedy: Give each call an id before the framework sees it. A run that is not streamed is sound.
  - title: A run that fails after a decision leaves the request open, so a second click runs the call.
    whose: recipe
    documented: false
    recipes: [approval-mode]
    scenarios: [approve-after-failed-rejection, second-click-after-cut-off, second-click-after-failed-run,
      second-click-after-provider-error, second-click-before-next-request]
    anomalies: [double-effect, overruled-rejection]
    shared: answered-again-after-failure
    happens: >-
      The call is approved and runs, or is rejected, and then the provider fails. The saved session
      still holds the request. An approval runs the call, though it has run already or was rejected.
    source: >-
      `Agent.run` raises, so `SavedSessions.run` in the gate does not save its copy of the session,
      the only one in which `agent_framework/_tools.py` has used the request up.
    promised: We found nothing on a run that fails after an answer.
    docs: https://learn.microsoft.com/en-us/agent-framework/agents/tools/tool-approval
    remedy: Record each answer before the run starts, and refuse a second answer to that request.
  - title: A turn taken while a request is open ends up between the call and its result.
    whose: framework
    documented: false
    recipes: [approval-mode]
    scenarios:
      - approve-then-reject
      - late-always
      - late-click-on-identical-call
      - late-second-click
      - new-message-while-open
      - wrong-thread
    anomalies: [broken-transcript]
    happens: >-
      While a request is open, the user writes again, or a stale answer arrives. The stale answer
      runs nothing, but the model is asked all the same, and its reply is stored. When the request is
      answered, that turn stands between the call and its result, which Chat Completions refuses.
    source: >-
      In `agent_framework/_tools.py`, `_resolve_approval_responses` hides the waiting call and lets
      the run go on. Later `_replace_approval_contents_with_results` puts the result where the answer
      is, at the end of the history, and leaves the call where it was.
    promised: >-
      The guide tells the caller to pass the answer to a new run. We found nothing on another run
      that comes first.
    docs: https://learn.microsoft.com/en-us/agent-framework/agents/tools/tool-approval
    remedy: >-
      Refuse an answer to a request that is not open, and reject the open requests before a new
      message is sent.

  - title: An agent in a workflow is resumed with a result, and without the call that it belongs to.
    whose: framework
    documented: false
    recipes: [approval-mode]
    scenarios:
      - sequence-approved
      - sequence-rejected
      - sequence-across-kills
      - loop-second-round
      - loop-late-click
    anomalies: [broken-transcript]
    variations: [sequence, loop]
    happens: >-
      A step's request is answered. The next step's model is sent that call's result, though not the call,
      nor the messages before it.
    source: >-
      `AgentExecutor._resume_with_pending_responses` in `_workflows/_agent_executor.py` replaces its
      `_cache` with the answers, and the conversation that is passed on is built from that.
    promised: The docstring of `context_mode` says that by default the full conversation is passed on.
    remedy: Give the next executor a `context_filter` that drops calls and results.

  - title: Requests that come from a policy or from the provider are not held until all are answered.
    whose: framework
    documented: false
    recipes: [approval-mode]
    scenarios: [answer-one-then-other, two-at-once-approve-first, hosted-mcp-tool]
    anomalies: [broken-transcript]
    variations: [policy, provider-conversation]
    happens: >-
      A turn has two requests, and one is answered. The model is called at once, with the other call
      unanswered.
    source: >-
      `_store_already_approved_approval_requests` in `agent_framework/_tools.py` holds back the answers to
      a batch, and knows only the batches that `approval_mode` made.
    promised: We found nothing on answering a part of such a batch.
    remedy: Send the answers to a turn's requests together.

  - title: A late approval's result is trimmed away with its old call.
    whose: framework
    documented: false
    recipes: [approval-mode]
    scenarios: [new-message-while-open]
    anomalies: [lost-feedback]
    variations: [trimming]
    happens: >-
      The user writes again while a request is open, and then approves it. The call runs, and the model
      is never sent its result.
    source: >-
      `SlidingWindowStrategy` keeps or drops a call and its result as one group, which is as old as the
      call.
    promised: The strategy's docstring says that it keeps the most recent groups.
    remedy: Reject the open requests before a new message is sent.

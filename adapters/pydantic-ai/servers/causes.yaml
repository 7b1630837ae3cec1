version: 1
causes:
  - title: An answer that is sent again with its conversation is carried out again
    whose: recipe
    documented: true
    recipes: [ag-ui]
    scenarios:
      - approve-after-failed-rejection
      - approve-then-reject
      - click-while-running
      - double-click
      - kill-then-second-click
      - late-second-click
      - old-answer-new-request
      - old-copy-after-approval
      - old-copy-after-rejection
      - reject-then-approve
      - rejected-then-approved-beside-open
      - second-click-after-cut-off
      - second-click-after-failed-run
      - second-click-after-provider-error
      - second-click-before-next-request
      - two-messages-both-open
      - two-workers
    anomalies: [double-effect, false-result, overruled-rejection]
    variations: [none, malformed-edit, vercel-ai]
    shared: answered-twice
    happens: >-
      A POST is retried, or a second tab still shows the request. Its messages end at the pause, so an
      approval runs the call, though it has run or was rejected. The model is sent that tab's history,
      which lacks what was done in the other.
    source: >-
      The server keeps nothing between runs. `AGUIAdapter.deferred_tool_results` in
      `pydantic_ai/ui/ag_ui/_adapter.py` reads the answers from the request, and
      `UserPromptNode._handle_deferred_tool_results` judges by the request's messages whether a call has run.
    promised: >-
      The docs say that the client is trusted: the history and the approvals are its own, and approval
      is no authorization boundary against it. They do not speak of an honest client's retry, which
      AG-UI's page on interrupts says must be safe.
    docs: &trust https://pydantic.dev/docs/ai/integrations/ui/overview/#trust-model-for-client-submitted-messages
    remedy: Pass a `conversation_store`, which turns away an answer to a call that no longer waits.

  - title: The call that runs is the one in the client's copy of the conversation
    whose: recipe
    documented: true
    recipes: [ag-ui]
    scenarios: [altered-tool, call-made-by-client]
    anomalies: [misrouted-decision, swapped-arguments]
    variations: [none]
    happens: >-
      The client changes a call's tool, or adds a call that the model never made, and approves it. That
      call runs. So do changed arguments, which count as an edit here.
    source: >-
      `AGUIAdapter.load_messages` builds the history from the request, and `sanitize_messages` in
      `pydantic_ai/messages.py` keeps any last call that an answer names.
    promised: >-
      The docs say that the client is trusted, and that it can approve a call of its own making. An
      approver may also change the arguments openly, with `editedArgs`.
    docs: *trust
    remedy: Pass a `conversation_store`, and authorize each call inside its tool.

  - title: A resume that answers only some of the interrupts drops the others
    whose: framework
    documented: true
    recipes: [ag-ui]
    scenarios:
      - continue-between-two-answers
      - leave-one-open
      - message-between-two-answers
    anomalies: [lost-request]
    variations: [none]
    happens: >-
      Two calls wait, and the client answers one. It runs, the other is taken out of the conversation,
      and the run ends as a success.
    source: >-
      `_strip_dangling_tail_tool_calls` in `pydantic_ai/messages.py` removes each last call that has no
      answer.
    promised: >-
      The docs say that such calls are dropped with a warning. AG-UI 1.0 forbids a client to send half
      of the answers, and also forbids a server that can see the gap to drop the call and report success.
    docs: *trust
    remedy: Answer every interrupt in one resume, or pass a `conversation_store`.

  - title: Two approvals that overlap both run the call, and only the second save is refused
    whose: framework
    documented: true
    recipes: [ag-ui]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    variations: [conversation-store]
    shared: overlapping-answers
    happens: >-
      A second approval arrives while the tool is running. The stored conversation still waits for it,
      so the call runs again.
    source: >-
      `UIAdapter._load_conversation` in `pydantic_ai/ui/_adapter.py` claims nothing. The revision is
      compared in `_save_conversation`, after the run.
    promised: >-
      The docstring of `conversation_store` says that a run which another has overtaken ends in an error
      and saves nothing. That of `ConversationConflict` warns that the turn's calls may have run.
    docs: &store https://pydantic.dev/docs/ai/integrations/ui/overview/#saving-to-a-conversation-store
    remedy: Lock the conversation round each request, and refuse one that finds it locked.

  - title: A run that fails is not saved, so its request is still open and its result is lost
    whose: framework
    documented: true
    recipes: [ag-ui]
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
    anomalies: [double-effect, false-result, overruled-rejection, repeated-request]
    variations: [conversation-store]
    shared: answered-again-after-failure
    happens: >-
      A call is approved and runs, or is rejected, and then the provider fails. A second click runs it, a
      retry asks again, and after a new message the model reads that the call was interrupted.
    source: >-
      `UIAdapter._saving_conversation` in `pydantic_ai/ui/_adapter.py` saves only when the run gives its
      result, so the store still ends at the pause.
    promised: The docstring of `conversation_store` says that a run which fails or is stopped is not saved.
    docs: *store
    remedy: Make gated tools idempotent on `ctx.tool_call_id`, and keep each answer before the run starts.

  - title: A late click approves a later call that has the same id
    whose: framework
    documented: false
    recipes: [ag-ui]
    scenarios: [late-click-on-identical-call]
    anomalies: [early-call, lost-request]
    variations: [conversation-store]
    shared: late-click-same-id
    happens: >-
      A call is approved and runs. After the next message the model makes a call with the same id. A
      second click on the first request runs it, and its own request is never answered.
    source: >-
      An interrupt's id is `int-` and the model's call id. `_reject_answers_for_calls_not_pending` in
      `pydantic_ai/ui/_adapter.py` asks only whether a call with that id waits now.
    promised: >-
      The docstring of `manage_message_history` says that an answer to a call which was already answered
      is rejected. The guide takes call ids to be unique, which is up to the provider.
    docs: *store
    remedy: Give each call an id of your own before it is stored.
    report: bug_reports/late_answer_approves_call_with_same_id.py

  - title: A call that ran just before a crash is run again
    whose: recipe
    documented: true
    recipes: [ag-ui]
    scenarios: [kill-after-effect]
    anomalies: [double-effect]
    variations: [none]
    shared: repeated-after-crash
    happens: &crash >-
      The server is killed after the tool's effect. The conversation still ends at the pause, and a second
      click runs the call again.
    source: The server keeps nothing, and the client never got the result.
    promised: The docs say that the history is whatever the client sends.
    docs: *trust
    remedy: &key Pass `ctx.tool_call_id` to the service as an idempotency key.

  - title: A call that ran just before a crash is run again, since its run was not saved
    whose: framework
    documented: true
    recipes: [ag-ui]
    scenarios: [kill-after-effect]
    anomalies: [double-effect]
    variations: [conversation-store]
    shared: repeated-after-crash
    happens: *crash
    source: "`UIAdapter._saving_conversation` in `pydantic_ai/ui/_adapter.py` saves only at a run's end."
    promised: The docstring of `conversation_store` says that a run which fails or is stopped is not saved.
    docs: *store
    remedy: *key

  - title: What a tool did before it asked is done again after the approval
    whose: framework
    documented: true
    recipes: [ag-ui]
    scenarios: [asks-midway, kill-in-first-half]
    anomalies: [replayed-work]
    shared: first-half-repeated
    happens: >-
      A tool does half of its work and raises `ApprovalRequired`. Once approved, it starts again from
      its first line.
    source: As in the library, `pydantic_ai/_tool_execution.py` calls the function anew on resume.
    promised: The guide's example shows the function being called again, and asks before it does any work.
    docs: https://ai.pydantic.dev/deferred-tools
    remedy: Ask first, or skip the first half when `ctx.tool_call_approved` is true.

  - title: An approval that is sent again after its connection dropped runs the call again
    whose: recipe
    documented: true
    recipes: [ag-ui]
    scenarios: [drop-after-effect]
    anomalies: [double-effect]
    variations: [none]
    shared: repeated-after-drop
    happens: &drop >-
      The connection drops after the tool's effect, which cancels the run. The conversation still ends at the
      pause, so the client's retry runs the call again.
    source: The server keeps nothing, and the client never got the result.
    promised: The docs say that the history is whatever the client sends.
    docs: *trust
    remedy: *key

  - title: A run whose connection drops is not saved, so the retried approval runs the call again
    whose: framework
    documented: true
    recipes: [ag-ui]
    scenarios: [drop-after-effect]
    anomalies: [double-effect]
    variations: [conversation-store]
    shared: repeated-after-drop
    happens: *drop
    source: >-
      The run is part of the response, which Starlette cancels when the client leaves.
      `UIAdapter._saving_conversation` in `pydantic_ai/ui/_adapter.py` saves only at a run's end.
    promised: The docstring of `conversation_store` says that a run which fails or is stopped is not saved.
    docs: *store
    remedy: *key

version: 1
x-replay: &replay
  whose: recipe
  documented: false
  recipes: [needs-approval, signed]
  source: >-
    The route keeps nothing. `collectToolApprovals` in `ai`, generate-text/collect-tool-approvals.ts,
    skips an approval only if the messages that came with it hold its result. The signature, in
    tool-approval-signature.ts, covers the request's id and its call. It covers neither the answer
    nor the chat, and is never used up.
  promised: >-
    The docs say that the server keeps no state and that the history is the client's to control.
    They offer signatures against a forged or altered approval. We found nothing on one that is
    sent twice.
  docs: &trust https://ai-sdk.dev/docs/agents/tool-approvals#trust-model
  remedy: Record each request's outcome on the server, and claim the request before its tool runs.
  mended_by: recipes/remedies/answerOnce.ts
causes:
  - <<: *replay
    title: An answer that is sent again with its chat is carried out again, signed or not.
    scenarios:
      - approve-after-failed-rejection
      - approve-then-reject
      - double-click
      - kill-then-second-click
      - late-click-on-identical-call
      - late-second-click
      - old-copy-after-approval
      - old-copy-after-rejection
      - reject-then-approve
      - rejected-then-approved-beside-open
      - second-click-after-cut-off
      - second-click-after-failed-run
      - second-click-after-provider-error
      - second-click-before-next-request
    anomalies: [double-effect, early-call, false-result, overruled-rejection]
    shared: answered-twice
    happens: >-
      A second tab or a retried POST sends the chat as it was when the request was open. The call
      runs again, or runs after its rejection. A late rejection tells the model that a call which
      ran was denied. A single tab of `useChat` does not answer a request twice.
  - <<: *replay
    title: Two approvals that overlap both run the call.
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: >-
      The same approval reaches one server, or two, while the tool is still running. Each request
      runs the call.
  - <<: *replay
    title: A call that ran just before a crash is run again.
    scenarios: [kill-after-effect]
    anomalies: [double-effect]
    shared: repeated-after-crash
    happens: >-
      The server dies after the effect, and before the result has reached the client. The client
      sends its approval again, and the call runs again. The tool gets the same `toolCallId`, so a
      service that honours it as a key does the work once.
  - <<: *replay
    title: An approval that is sent again after its connection dropped runs the call again.
    scenarios: [drop-after-effect, drop-before-effect]
    anomalies: [double-effect]
    shared: repeated-after-drop
    happens: >-
      The connection drops while the tool runs. The route passes no `abortSignal`, so the tool goes
      on. There is no stream to resume, so the client sends the chat again, and the call runs twice.
  - title: Without a secret, the call that runs is the one in the client's messages.
    whose: recipe
    documented: true
    recipes: [needs-approval]
    scenarios: [altered-arguments, altered-tool, call-made-by-client]
    anomalies: [misrouted-decision, swapped-arguments]
    happens: >-
      The client changes the arguments or the tool of the call that it approves, or makes up a call
      and its approval. That call runs.
    source: >-
      `validateApprovedToolApprovals` in `ai`, generate-text/validate-tool-approvals.ts, checks the
      call against the tool's schema and the approval policy. Only with a secret does it check that
      the server asked about this call.
    promised: >-
      The docs say that the client is trusted: without further protection, one that crafts an
      approval can bypass the human. They advise a secret for sensitive tools.
    docs: *trust
    remedy: Set `experimental_toolApprovalSecret`, as `ai-sdk/signed` does.
    known:
      - https://github.com/vercel/ai/pull/15947

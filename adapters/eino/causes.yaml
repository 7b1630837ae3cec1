version: 1
causes:
  - title: The example's approvable tool runs when it is resumed with anything but its own answer type.
    whose: recipe
    documented: false
    recipes: [approvable-tool]
    scenarios:
      - answers-an-object
      - answers-nothing
      - answers-the-number-one
      - answers-the-string-false
      - answers-the-string-no
      - answers-unknown-word
      - cancel-after-nonsense
    anomalies: [fail-open]
    shared: fail-open
    happens: >-
      The run is resumed at the interrupt with nil, the text "no" or a map that says no, and the tool runs.
    source: >-
      `GetResumeContext` in internal/core/resume.go reports data of another type as no data.
      `InvokableApprovableTool.InvokableRun` in eino-examples (adk/common/tool/approval_wrapper.go)
      stops only for a refusal of the right type, or when it is not the target, and its last line
      runs the tool. The review-and-edit wrapper beside it returns an error in the same case.
    promised: >-
      The guide's quick start uses this wrapper for approval, and shows only answers of the right
      type. Elsewhere it offers nil for cases where the resume is itself the signal, so running on
      nil may be meant. It is silent on data of another type.
    docs: https://www.cloudwego.io/docs/eino/core_modules/eino_adk/agent_hitl/
    remedy: Run the tool only for an answer that says yes, as eino/answer-once does.

  - title: A checkpoint outlives its resume, so a request can be answered again.
    whose: framework
    documented: false
    recipes: [approvable-tool, review-and-edit]
    scenarios:
      - approve-after-failed-rejection
      - click-while-running
      - double-click
      - forged-confirmation
      - kill-then-second-click
      - reject-then-approve
      - second-click-after-cut-off
      - second-click-after-failed-run
      - second-click-after-provider-error
      - second-click-before-next-request
      - two-workers
    anomalies: [double-effect, overruled-rejection, repeated-request]
    shared: answered-twice
    happens: >-
      A second answer to the same interrupt, during the resumed run or after it has finished or failed,
      starts from the same checkpoint. An approved call runs twice, and a rejected one can still be
      approved.
    source: >-
      `typedRunnerResumeInternalImpl` in adk/runner.go reads the checkpoint without claiming it, and
      `typedRunnerHandleIterImpl` writes one only when the run stops at another interrupt. The store
      here implements `CheckPointDeleter`, which `TurnLoop` calls and `Runner` never does.
    promised: >-
      The guide says that another instance can resume a run, and its example does not delete the
      checkpoint. The comment on `CheckPointDeleter` leaves stale checkpoints to the store's owner,
      and gives implementing that interface as one way to deal with them.
    docs: https://www.cloudwego.io/docs/eino/core_modules/eino_adk/agent_hitl/
    remedy: >-
      Record each request's answer under a unique key before acting on it, as eino/answer-once does.
      Deleting the checkpoint after the run does not stop two answers that overlap.
    report: bug_reports/answered_checkpoint_resumes_again.go

  - title: A rejected call runs if its tool lost the wrapper while the run was paused.
    whose: framework
    documented: false
    recipes: [approvable-tool, review-and-edit]
    scenarios: [gate-removed-while-paused, continue-after-gate-removed]
    anomalies: [overruled-rejection, early-call, lost-request]
    shared: gate-removed
    happens: >-
      A new release of the application no longer gates the tool. The human rejects a request from the
      old release, and the call runs. It also runs, with no answer at all, if the run is told to
      continue.
    source: >-
      On resume `ToolsNode.Invoke` in compose/tool_node.go runs each interrupted call again. The
      checkpoint records the interrupt, but only the wrapper reads the resume data, and data that
      nobody reads is dropped without an error.
    promised: The guide's examples resume with the same tools as they paused with.
    remedy: >-
      Keep the wrapper on the tool, and have it pass only calls that were never interrupted, as
      eino/answer-once does.
    report: bug_reports/unread_rejection_runs_call.go

  - title: An approved call is dropped if another call with its id has finished.
    whose: framework
    documented: false
    recipes: [review-and-edit]
    scenarios: [twin-ids-edit]
    anomalies: [lost-approval]
    shared: same-id-dropped
    happens: >-
      Two calls in a turn share an id, and are answered one after the other. The first runs. The
      second is approved, never runs, and is reported to the model with the first one's result.
    source: >-
      `ToolsNode.Invoke` in `compose/tool_node.go` saves the results of finished calls under their
      ids. On resume `genToolCallTasks` counts every call with such an id as done.
    promised: The comment on `ExecutedTools` says that it is keyed by call id, and is silent on ids that repeat.
    remedy: Give each call an id of its own before it reaches the tools node.

  - title: A call with an empty id is sent back to the model with that id.
    whose: framework
    documented: false
    recipes: [approvable-tool, answer-once, review-and-edit]
    scenarios: [empty-id, empty-id-second-call]
    anomalies: [broken-transcript]
    shared: empty-id
    happens: >-
      The model makes a call whose id is empty. It is asked about, and runs once. The next request
      has the call and its result under the empty id, which a provider refuses.
    source: >-
      `genToolCallTasks` in compose/tool_node.go takes each call's id as it comes, and `ToolsNode`
      files the result under it. Nothing checks the id or supplies one.
    promised: The guide to human-in-the-loop does not mention calls without an id.
    docs: https://www.cloudwego.io/docs/eino/core_modules/eino_adk/agent_hitl/
    remedy: Give each call an id of its own before it reaches the tools node.

  - title: After a failed run, the conversation goes on without the call that ran.
    whose: recipe
    documented: false
    recipes: [approvable-tool, answer-once, review-and-edit]
    scenarios: [message-after-failed-run, message-after-provider-error, second-click-after-failed-run]
    anomalies: [lost-feedback]
    shapes: [supervisor, transfer]
    shared: forgotten-after-failure
    happens: >-
      An approved call runs, and then the provider fails. The user writes again, or a second answer
      resumes the old checkpoint, and the model is sent nothing of the call or its result.
    source: >-
      The application keeps the messages, and `follow` in glue/chat.go saves a run's reply only if the
      run ends well. `typedRunnerHandleIterImpl` in adk/runner.go writes no checkpoint on a failure.
    promised: We found nothing on a run that fails after an answer.
    remedy: Save each message of a run as its event arrives.

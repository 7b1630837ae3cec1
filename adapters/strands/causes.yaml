version: 1
causes:
  - title: Approving one call also runs a second call with the same id, which nobody was shown.
    whose: framework
    documented: false
    recipes: [human-in-the-loop]
    scenarios: [twin-ids]
    anomalies: [reused-approval]
    shared: same-id-runs
    happens: >-
      The model makes two calls in one turn with one id and different arguments. The human is shown
      the first call's arguments only, and a yes runs both.
    source: >-
      `BeforeToolCallEvent._interrupt_id` in `strands/hooks/events.py` makes the interrupt's id from
      the model's `toolUseId` and the handler's name. The second call finds the first one's
      interrupt under that id, and so takes its question and its answer.
    promised: The guide says that the handler pauses before a tool call for a human's approval.
    docs: &guide https://strandsagents.com/docs/user-guide/sdk/agents/interventions/human-in-the-loop/
    remedy: >-
      Refuse a turn in which two calls share an id, or put the tool's name and input into the
      interrupt's id.
    report: bug_reports/approval_runs_unseen_call_with_same_id.py
  - title: A rejected call runs if its tool was taken off the gate while the request was open.
    whose: framework
    documented: false
    recipes: [human-in-the-loop]
    scenarios: [gate-removed-while-paused, continue-after-gate-removed, always-with-rejection]
    anomalies: [overruled-rejection]
    shared: gate-removed
    happens: >-
      The app restarts with the tool in `allowed_tools`. The human answers no to the request from
      before the restart. The answer is accepted, and the call runs. It takes no deploy if a
      classifier changes its verdict meanwhile. Nor does it if one of two calls to a tool is answered
      with `trust`, and the other with a no.
    source: >-
      On resume `HumanInTheLoop.before_tool_call` in `strands/vended_interventions/hitl/hitl.py`
      decides afresh whether the call needs approval. It returns `Proceed` for an allowed tool, and
      the stored answer is read only on the way through `Confirm`.
    promised: >-
      The guide's flow chart looks at the allowed tools first, and cancels a call that the human
      does not approve. It does not say which wins when the list changes during a pause.
    docs: *guide
    remedy: >-
      Honour the answer to a call's stored interrupt before looking at the list. Until then, settle
      the open requests before a tool is taken off the gate.
    report: bug_reports/rejected_call_runs_when_classifier_changes.py
  - title: A late answer to a sub-agent's earlier request destroys the request that is open now.
    whose: framework
    documented: false
    recipes: [human-in-the-loop]
    scenarios: [approve-then-reject, late-always, late-second-click]
    anomalies: [lost-request]
    happens: >-
      A sub-agent's first request is answered, and it raises a second. Another answer to the first
      then arrives. The supervisor is told that the sub-agent failed and ends its run, and the
      second request can no longer be answered.
    source: >-
      The supervisor keeps answered interrupts until its own tool call ends, so
      `_InterruptState.resume` in `strands/interrupt.py` accepts the old id. `_AgentToolStreamer.resume`
      in `strands/multiagent/_agent_tool_streamer.py` discards the stored turn and forwards the
      answer. The sub-agent has forgotten that id and raises `KeyError`, which `_AgentAsTool.stream`
      in `strands/agent/_agent_as_tool.py` turns into the tool's result.
    promised: >-
      `_AgentAsTool.stream` says that responses are forwarded to the sub-agent. It says nothing of
      a response that the sub-agent no longer waits for.
    remedy: >-
      Refuse a response to an interrupt that is already answered, before anything is resumed. An
      application can check the id against the interrupts of the last result.
  - title: A second approval that arrives while the tool is running runs it again.
    whose: framework
    documented: true
    recipes: [human-in-the-loop]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: >-
      The second approval, in the same process or in another, restores an agent from the session,
      which still ends at the pause. Each of the two agents runs the approved call.
    source: >-
      `SnapshotSessionManager` in `strands/session/snapshot_session_manager.py` saves when an
      invocation ends and takes no lock on the session. The guard against concurrent invocations in
      `Agent.stream_async` belongs to one `Agent` object, and the recipe builds one for each request.
    promised: >-
      The page on sessions assumes one writer, and says that no lock is taken. The guide to approvals
      recommends this set-up for stateless deployments, with no such warning.
    docs: https://strandsagents.com/docs/user-guide/sdk/agents/session-management/#sessions-agents-and-concurrency
    remedy: Lock the session before restoring the agent, and refuse an answer that finds it locked.
    report: bug_reports/concurrent_approvals_run_tool_twice.py
    known:
      - https://github.com/strands-agents/harness-sdk/issues/2589
  - title: What a tool did before it asked is done again after the approval.
    whose: framework
    documented: true
    recipes: [human-in-the-loop]
    scenarios: [asks-midway, kill-in-first-half]
    anomalies: [replayed-work]
    shared: first-half-repeated
    happens: >-
      A tool does half of its work and calls `tool_context.interrupt`. Once answered, it starts
      again from its first line.
    source: >-
      `interrupt` in `strands/types/interrupt.py` raises `InterruptException`, which ends the
      function. On resume `_handle_tool_execution` in `strands/event_loop/event_loop.py` runs every
      call that has no result anew, and this time `interrupt` returns the answer.
    promised: >-
      The flow chart on the page on interrupts shows the tool being executed again with the
      responses, although the text above it says that the agent continues from the point of
      interruption.
    docs: https://strandsagents.com/docs/user-guide/concepts/interrupts/
    remedy: Ask before doing any work, or make the first half safe to repeat.

  - title: A stateful model is sent its whole invocation again, on top of what the provider holds.
    whose: framework
    documented: false
    recipes: [human-in-the-loop]
    scenarios: [earlier-read-not-repeated, same-conversation]
    anomalies: [broken-transcript]
    variations: [provider-conversation]
    happens: >-
      From the second step of an invocation on, each request has both `previous_response_id` and the
      earlier messages, so the conversation holds a call twice. It takes no pause. This was not tried
      against OpenAI itself.
    source: >-
      The messages are cleared only in `_ModelPlugin._on_after_invocation` in `strands/models/model.py`,
      while the response's id is updated at every step.
    promised: The docstring of `stateful` says that the provider manages the conversation's state.
    remedy: Leave `stateful` off.

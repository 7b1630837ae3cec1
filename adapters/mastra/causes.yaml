version: 1
x-guide: &guide https://mastra.ai/docs/agents/human-in-the-loop
causes:
  - title: A second answer to a sub-agent's request is applied to its next one.
    whose: framework
    documented: false
    recipes: [require-approval]
    scenarios: [approve-then-reject, late-second-click, rejected-then-approved-beside-open]
    anomalies: [lost-request, misrouted-decision]
    happens: >-
      A sub-agent's request is answered, and it asks about another call. The first request is
      answered again, and that approves or declines the second call.
    source: >-
      @mastra/core, `createToolCallStep`: every pause of one delegation is suspended under the id of
      the supervisor's call. `Agent.#validateSuspendedToolCallTarget` checks only that id, and the
      sub-agent is resumed with none.
    promised: >-
      The guide says always to answer with the delegation's id, and offers the inner call's only to
      label a pause. It does not say that an answer can so reach another call.
    docs: *guide
    remedy: Bind each approval to the call's arguments in `beforeToolCall`, as the guide shows.
    report: bug_reports/second_click_approves_subagents_next_call.mjs
  - title: An approval that names no call runs every suspended one.
    whose: framework
    documented: false
    recipes: [require-approval]
    scenarios: [unnamed-answer-two-open]
    anomalies: [misrouted-decision]
    happens: Two sub-agents pause at once. One approval with only the run's id runs both calls.
    source: >-
      @mastra/core runs a turn's calls as a workflow's `foreach`. Without a `toolCallId` the resume has
      no `forEachIndex`, and every suspended iteration gets the answer.
    promised: The guide says that the most recent suspended call is resumed.
    docs: *guide
    remedy: Always pass `toolCallId`.
    report: bug_reports/unnamed_approval_runs_every_call.mjs
  - title: An approval that is sent on another thread runs the call.
    whose: framework
    documented: false
    recipes: [require-approval]
    scenarios: [wrong-thread]
    anomalies: [lost-request, misrouted-decision]
    happens: An answer has the ids of one thread's request, and names another thread. The call runs.
    source: >-
      @mastra/core, `resolveAgentScopes`: the caller's thread is compared with the suspended run's only
      if the run has a `thread:` scope.
    promised: The guide finds a run by its thread, and says nothing of a resume that names another.
    docs: *guide
    remedy: Accept only a `runId` that `listSuspendedRuns` gives for the caller's thread.
    report: bug_reports/resume_ignores_the_runs_thread.mjs
  - title: A resumed run outlives its cancellation, and raises a request that cannot be answered.
    whose: framework
    documented: false
    recipes: [require-approval]
    scenarios: [request-after-cancel]
    anomalies: [lost-request]
    happens: >-
      The thread is aborted while an approved tool works. The run goes on and asks about its next
      call. The answer to that is refused, since the run was aborted.
    source: >-
      @mastra/core, `Agent.resumeGenerate`, unlike `generate` and `resumeStream`, does not call
      `prepareRunOptions`. So `abortThreadStream` has no signal to abort, and only bars later resumes.
    promised: The reference says that `abortThreadStream` requests cancellation of the thread's active run.
    docs: https://mastra.ai/reference/agents/agent
    remedy: Pass an `abortSignal` of your own to each resume.
  - title: If a sub-agent's provider fails after a call, no agent learns that the call ran.
    whose: framework
    documented: false
    recipes: [require-approval]
    scenarios: [message-after-provider-error]
    anomalies: [lost-feedback]
    shared: forgotten-after-failure
    happens: >-
      An approved call runs, and the sub-agent's next request fails. The supervisor is told only that
      the delegation failed, and the next delegation is sent the conversation without the call.
    source: >-
      @mastra/core, `Agent.listAgentTools`: a failed delegation's result is a fixed error text, and each
      delegation has a new thread and the supervisor's messages with their tool parts taken out.
    promised: The docs say that a sub-agent's memory is isolated. We found nothing on calls that ran before a failure.
    docs: https://mastra.ai/docs/subagents
    remedy: Record each effect in the tool, and tell the supervisor of it when a delegation fails.
  - title: After a crash, an approved call cannot be taken up again for a minute.
    whose: framework
    documented: true
    recipes: [require-approval]
    scenarios: [kill-before-effect, kill-before-effect-with-key]
    anomalies: [lost-approval]
    happens: >-
      The process is killed just before an approved call's effect, and a second click does not run it.
      A cell ends there. By the docs `recoverResume` runs the call after 60 seconds, even if it has run.
    source: >-
      @mastra/core, `Agent.#claimSuspendedAgenticLoopRun`, holds a lease on the run for
      `AGENT_RESUME_CLAIM_STALE_MS`.
    promised: The guide describes the wait, and warns that the call may then run twice.
    docs: *guide
    remedy: Call `recoverResume` once the lease has lapsed, and make the tool safe to repeat.

version: 1
x-source: &source >-
  packages/agent/src/hitl/hitl-agent.ts, HITLAgent.run: the step is skipped only if the answer's
  status is "rejected". Every other status falls through to executeTool.
x-changelog: &changelog https://github.com/orka-ai/orkajs/blob/f40cac72b9ebd3b8e89c857b2a7441297af75749/CHANGELOG.md
causes:
  - title: An approval that times out runs the tool.
    whose: framework
    documented: false
    recipes: [hitl-agent]
    scenarios: [time-out, answer-after-time-out]
    anomalies: [overruled-rejection]
    happens: >-
      Nobody answers, so onInterrupt returns the status "timeout". The gated tool runs with the
      model's arguments, as if it had been approved.
    source: *source
    promised: >-
      The changelog lists "timeout" as one of four answers, beside "approved", "rejected" and
      "modified", and does not say what it does. HITLAgent has no timer of its own: it copies
      defaultTimeoutMs into the request, and leaves keeping the time to the handler.
    docs: *changelog
    remedy: >-
      Have the handler return "rejected" when the time is up. In the framework, run the tool only
      for "approved" and "modified".
    report: bug_reports/timed_out_approval_runs_tool.mjs
  - title: An answer with an unknown status runs the tool.
    whose: framework
    documented: false
    recipes: [hitl-agent]
    scenarios:
      - answers-an-object
      - answers-nothing
      - answers-the-number-one
      - answers-the-string-false
      - answers-the-string-no
      - answers-unknown-word
    anomalies: [fail-open]
    shared: fail-open
    happens: >-
      The handler passes on the status that it was sent, such as "no", "false" or null, and the
      gated tool runs. The TypeScript type rules these values out, but nothing checks an answer at
      run time, where it may come from a form or a webhook.
    source: *source
    promised: The changelog lists four answers, and is silent about any other.
    docs: *changelog
    remedy: >-
      Have the handler turn every status but "approved" and "modified" into "rejected". In the
      framework, run the tool only for those two.
    report: bug_reports/unknown_status_runs_tool.mjs
  - title: A run that is resumed after a failure forgets its last call, and asks about it again.
    whose: framework
    documented: false
    recipes: [hitl-agent]
    scenarios: [continue-after-failed-run, continue-after-provider-error]
    anomalies: [lost-feedback, repeated-request]
    shared: forgotten-after-failure
    happens: >-
      An approved call runs, and then the provider fails. Resumed from its newest checkpoint, the
      model makes the call again, and the human is asked as if it had never run.
    source: >-
      packages/agent/src/hitl/hitl-agent.ts, HITLAgent.run writes a step's checkpoint before its
      approval and its tool, and none after them.
    promised: The changelog says that a run can resume from a checkpoint, and not what is repeated.
    docs: *changelog
    remedy: In the framework, write a checkpoint when a tool has returned.

  - title: A run that is resumed without its gate makes the waiting call again, and runs it.
    whose: recipe
    documented: true
    recipes: [hitl-agent]
    scenarios: [continue-after-gate-removed]
    anomalies: [early-call]
    shared: gate-removed
    happens: >-
      The process ends while a request is open, and the next release does not gate that tool. Resumed
      from its checkpoint, the model makes the call again, and it runs.
    source: >-
      The request lived in the `onInterrupt` callback. The checkpoint that HITLAgent.run wrote before it
      does not say that anyone was asked.
    promised: The changelog says that a run can resume from a checkpoint, and not that a request survives.
    docs: *changelog
    remedy: Settle open requests before a deploy.

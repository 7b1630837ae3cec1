version: 1
causes:
  - title: A paused run that is passed in again is carried out again, even after a rejection.
    whose: framework
    documented: false
    recipes: [confirmation]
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
    variations: [none]
    shared: answered-twice
    happens: >-
      A request is answered, and then approved with another copy of the run that the caller was
      given. The call runs, although the database has it as done or as rejected. A late rejection
      likewise tells the model that a call which ran was rejected.
    source: >-
      `_acontinue_run` in `agno/team/_run.py` reads the session, but looks the run up there only if
      none was passed. `_resolve_member_run_output_for_continue` likewise prefers the member's run in
      the caller's copy to the stored one.
    promised: >-
      The example for a team continues with the run that was returned, and the guide offers that
      beside continuing by id. Neither says that a copy may be used only once.
    docs: https://docs.agno.com/examples/teams/human-in-the-loop/confirmation-required
    remedy: >-
      Read the run from the database before each answer, and continue it by its id, as the variation
      `reloaded` does. The id alone is not enough.
    report: bug_reports/stale_run_overrules_rejection.py
    known:
      - https://github.com/agno-agi/agno/issues/9447
  - title: A paused run that the caller passes in runs whatever call it now holds.
    whose: recipe
    documented: false
    recipes: [confirmation]
    scenarios: [altered-arguments, call-made-by-client]
    anomalies: [misrouted-decision, swapped-arguments]
    variations: [none]
    happens: >-
      The caller changes a requirement's arguments in its copy of the run, or puts in a call that
      the model never made, and confirms it. That call runs. It takes an application that accepts
      the run, or its requirements' calls, back from a client. `altered-tool` holds only because
      its tool belongs to another member.
    source: >-
      `resume` in the gate passes the whole run. `_acontinue_run` in `agno/team/_run.py` then does
      not read the stored one, and the member's tools are replaced by the requirements' calls.
    promised: >-
      We found nothing on who may hold the run. The source treats requirements as a client's input
      only when they come with a run's id.
    docs: https://docs.agno.com/hitl/overview
    remedy: >-
      Take only a requirement's id and a yes or no from the client, as the variation `reloaded`
      does. A team that is continued by id also ignores an altered call.
  - title: Continuing by id takes the caller's requirements over the answers that are stored.
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios:
      - approve-after-failed-rejection
      - approve-then-reject
      - late-second-click
      - rejected-then-approved-beside-open
      - second-click-after-failed-run
    anomalies: [broken-transcript, double-effect, lost-feedback, lost-request, overruled-rejection]
    variations: [by-id, kept-in-memory]
    shared: answered-twice
    happens: >-
      An answered request is answered again while its run is paused or has failed. A yes replaces a
      stored no, and after a failure a call that ran runs again. If a newer request is open, it is
      dropped and the model is told that it was rejected. A lone `Agent` runs a rejected call even
      after its run has finished.
    source: >-
      `_merge_requirement_decision` in `agno/team/_run.py` overwrites a stored decision.
      `_backfill_approval_to_requirements` keeps only the requirements that were sent, and takes them
      unchecked if the stored run has none left, which is so after a failure. For a lone `Agent`,
      `_apply_requirement_tools` in `agno/agent/_run.py` protects only calls that have a result.
    promised: The guide continues by id, and we found nothing on answering twice.
    docs: https://docs.agno.com/hitl/overview
    remedy: Read the requirements from the database before each answer, as `reloaded` does.
    report: bug_reports/continue_by_id_overwrites_rejection.py
  - title: Two approvals that overlap both run the call.
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: >-
      A second approval arrives, in the same process or in another, while the tool is still
      running. Nothing marks the run as taken, so it is continued again.
    source: >-
      `_acontinue_run` in `agno/team/_run.py` takes the paused run and passes the confirmation to
      the member, without claiming the run in the database first.
    promised: >-
      We found nothing on it in the guide.
    docs: &guide https://docs.agno.com/hitl/overview
    remedy: Lock the run's id from before it is read until `continue_run` returns.
    report: bug_reports/overlapping_continues_run_call_twice.py
    known:
      - https://github.com/agno-agi/agno/issues/9448
  - title: A run that was cancelled while paused still runs the call when it is approved.
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [cancel, cancel-after-nonsense]
    anomalies: [overruled-rejection]
    happens: >-
      `cancel_run` is called on a paused run, whose request stays open. An approval then runs the
      tool, and only afterwards does the run end as cancelled. A streamed run stops in time.
    source: >-
      `acancel_run` in `agno/team/_run.py` notes the cancellation in memory, and leaves the stored
      run paused. `_acontinue_run` looks only at the stored status before
      `_aroute_requirements_to_members` runs the tool. The note is first read after that, by
      `araise_if_cancelled`.
    promised: >-
      The docs say that a cancelled run stops at its next checkpoint, and that work in progress may
      finish. They speak of running executions, and not of paused ones. Here the tool starts after
      the cancellation.
    docs: https://docs.agno.com/run-cancellation/overview
    remedy: Record the cancellation in the application, and do not continue such a run.
    report: bug_reports/cancelled_paused_run_runs_call.py
  - title: When two calls share an id, the approved one is dropped if the other is rejected.
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [twin-ids]
    anomalies: [broken-transcript, lost-approval]
    shared: same-id-dropped
    happens: >-
      The model gives two calls of one turn the same id, and each gets a requirement of its own.
      The first is confirmed and the second rejected. Neither runs, and the model is sent one of the
      calls with no result.
    source: >-
      `_aroute_requirements_to_members` in `agno/team/_run.py` puts the decisions into the member's
      run through a dictionary keyed by `tool_call_id`, so the last call and its decision take the
      place of both.
    promised: The guide has each requirement resolved by itself, and we found nothing on call ids.
    docs: *guide
    remedy: Give each call an id of its own before the framework sees the model's reply.

  - title: Calls of one tool that ask for input in one turn all run with the last call's arguments.
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [answer-one-then-other, two-at-once-approve-first]
    anomalies: [double-effect, false-result, overruled-rejection]
    variations: [input-request]
    happens: >-
      The model mails two people in one turn, and each call asks for input. Both go to the second person,
      even if that call was declined.
    source: >-
      `arun_function_calls` in `agno/models/base.py` writes each call's arguments into the tool's one
      `user_input_schema`. `handle_user_input_update` in `agno/agent/_tools.py` copies that over them.
    promised: The guide has the caller fill in each requirement's fields, and is silent on parallel calls.
    docs: *guide
    remedy: Turn off the model's parallel calls for an agent that has such a tool.
    report: bug_reports/input_requests_share_arguments.py

  - title: A Loop ends with the step whose request was answered.
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [loop-second-round]
    anomalies: [lost-feedback]
    variations: [loop]
    happens: >-
      An agent inside a workflow's `Loop` asks for confirmation. After the answer it finishes, and the
      loop's other steps and rounds never run.
    source: >-
      `Workflow._acontinue_execute` in `agno/workflow/workflow.py` takes what
      `_aroute_executor_requirements` returns for the one agent as the output of the whole `Loop`.
    promised: We found nothing on a tool's confirmation inside a `Loop`.
    remedy: Repeat the workflow from the caller, and keep gated tools out of a `Loop`.

  - title: A retried run sends the model a confirmed call with no result.
    whose: framework
    documented: false
    recipes: [confirmation]
    scenarios: [second-click-after-provider-error]
    anomalies: [broken-transcript]
    variations: [run-retry]
    happens: >-
      The confirmed call runs, and the provider fails. The retry does not run the call again, and leaves
      out its result.
    source: >-
      Each attempt in `_acontinue_run` rebuilds the messages from the paused run. On the first,
      `ahandle_tool_call_updates` in `agno/agent/_tools.py` cleared `requires_confirmation`, so it now
      adds nothing.
    promised: We found nothing on retries of a run that is continued.
    remedy: Set `retries` on the model, and not on the agent.

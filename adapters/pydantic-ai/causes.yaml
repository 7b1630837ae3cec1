version: 1
causes:
  - title: A second approval that arrives while the tool is running runs it again.
    whose: recipe
    documented: false
    recipes: [requires-approval]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: >-
      The second approval, in the same process or in another, loads the saved conversation, which
      still ends at the pause. Each of the two runs executes the approved call.
    source: >-
      `UserPromptNode._handle_deferred_tool_results` in `pydantic_ai/_agent_graph.py` judges
      whether a call has run by the history that it is given. `SavedConversation.run` in the gate
      replaces the saved history only when the run is over.
    promised: >-
      The guide's example passes the history to a new run and leaves keeping it to the application.
      A `ConversationStore`, which this recipe does not use, reports a conflict when the second run
      is saved, and that is after its tools have run.
    docs: &guide https://ai.pydantic.dev/deferred-tools
    remedy: Lock the conversation before loading it, and refuse an answer that finds it locked.
  - title: What a tool did before it asked is done again after the approval.
    whose: framework
    documented: true
    recipes: [requires-approval]
    scenarios: [asks-midway, kill-in-first-half]
    anomalies: [replayed-work]
    shared: first-half-repeated
    happens: >-
      A tool does half of its work and raises `ApprovalRequired`. Once approved, it starts again
      from its first line.
    source: >-
      `ApprovalRequired` is an exception, so it ends the function. On resume
      `pydantic_ai/_tool_execution.py` calls the function anew, with `tool_call_approved` set.
    promised: >-
      The guide's example shows the function being called again, and asks before it does any work.
    docs: *guide
    remedy: Ask first, or skip the first half when `ctx.tool_call_approved` is true.
  - title: After a call with an empty id, the model is sent a call and a result that do not match.
    whose: framework
    documented: false
    recipes: [requires-approval]
    scenarios: [empty-id, empty-id-second-call]
    anomalies: [broken-transcript]
    shared: empty-id
    happens: >-
      The gate holds, and the approved call runs once. In every later model request the call has
      one made-up id and its result has another, so the call seems to have no result.
    source: >-
      `OpenAIResponsesModel` in `pydantic_ai/models/openai/_responses_model.py` keeps the empty id
      in the history. When it builds a request it passes the call and the result separately to
      `guard_tool_call_id` in `pydantic_ai/_utils.py`, which makes a new id each time.
    promised: The guide says that each request has a unique tool call id.
    docs: *guide
    remedy: >-
      Give the call an id once, when the response is read, as the Chat Completions model does in
      `_chat_model.py`.
  - title: A run that fails after a decision leaves the request open, so a second click runs the call.
    whose: recipe
    documented: false
    recipes: [requires-approval]
    scenarios: [approve-after-failed-rejection, continue-after-failed-run, continue-after-provider-error,
      second-click-after-cut-off, second-click-after-failed-run, second-click-after-provider-error,
      second-click-before-next-request]
    anomalies: [double-effect, overruled-rejection, repeated-request]
    shared: answered-again-after-failure
    happens: >-
      The call is approved and runs, or is rejected, and then the provider fails. The saved
      conversation still ends at the pause. Continuing asks again, and an approval runs the call,
      though it has run already or was rejected.
    source: >-
      `Agent.run` raises, so `SavedConversation.run` in the gate has no result to save.
      `UserPromptNode._handle_deferred_tool_results` in `pydantic_ai/_agent_graph.py` judges whether
      a call was answered by the history that it is given.
    promised: >-
      The guide's example passes the history of the paused run to a new run. We found nothing on a
      new run that fails.
    docs: *guide
    remedy: >-
      Run inside `capture_run_messages`, and when the run raises, save those messages in place of
      the paused conversation.
  - title: After a failed run, the model is told that a call which ran was interrupted.
    whose: recipe
    documented: false
    recipes: [requires-approval]
    scenarios: [message-after-failed-run, message-after-provider-error]
    anomalies: [false-result]
    happens: >-
      The approved call runs, the provider fails, and the user writes again. The call's result was
      never saved, and the model reads "The tool call was interrupted before a result was produced."
    source: >-
      `SavedConversation.send` in the gate loads the conversation from before the failed run, and
      closes its waiting calls with `repair_messages` in `pydantic_ai/messages.py`, which makes up
      that result for each.
    promised: >-
      The documentation of `repair_messages` says to use it before a new prompt, and that it makes up
      results. It cannot know of a result that the application did not save.
    remedy: Save the messages of a failed run, from `capture_run_messages`.
  - title: A late click approves a later call that has the same id.
    whose: recipe
    documented: false
    recipes: [requires-approval]
    scenarios: [late-click-on-identical-call]
    anomalies: [early-call, lost-request]
    shared: late-click-same-id
    happens: >-
      A call is approved and runs. After the next message the model makes a call with the same id. A
      second click on the first request runs it, and its own request is never answered.
    source: >-
      `DeferredToolResults.approvals` is keyed by the model's call id and nothing else.
      `SavedConversation.resume` in the gate pairs it with whichever conversation is saved now.
    promised: The guide says that each request has a unique tool call id. It is the provider's.
    docs: *guide
    remedy: Give each pause an id of your own, and refuse an answer that names an earlier pause.

  - title: A waiting call runs when the run is continued, if its tool no longer requires approval.
    whose: framework
    documented: true
    recipes: [requires-approval]
    scenarios: [continue-after-gate-removed]
    anomalies: [early-call, lost-request]
    shared: gate-removed
    happens: >-
      A deploy takes a tool's gate off while its request is open. The agent is run with the stored
      history and no answer, and the call runs. A rejection that comes first is honoured.
    source: >-
      With no prompt and no results, `UserPromptNode.run` in `pydantic_ai/_agent_graph.py` executes the
      last response's calls under the present rules. The history does not say that they were deferred.
    promised: >-
      Its error messages say that a run with such a history and no prompt executes the calls, and that
      deferred ones need `deferred_tool_results`.
    docs: *guide
    remedy: Store the open requests with the history, and do not continue a run that has any.

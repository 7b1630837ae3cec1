version: 1
causes:
  - title: A call with an empty id does not run, but is sent back to the provider as it came.
    whose: framework
    documented: false
    recipes: [can-use-tool, defer]
    scenarios: [empty-id, empty-id-second-call]
    anomalies: [broken-transcript]
    shared: empty-id
    happens: >-
      The model makes a call with an empty id. Nobody is asked and nothing runs. The next request
      has that call and its error under the empty id, which Anthropic's API refuses.
    source: >-
      The bundled CLI is compiled, so this rests on what it sends. Its result for the call says
      "this call did not run. It came with no tool_use id", and has the empty id itself.
    promised: >-
      `ToolPermissionContext` says that the id of a call that reaches the callback is never empty,
      which holds. The docs say nothing of the conversation.
    remedy: Give such a call an id, or drop it, before the conversation is sent again.
  - title: A second approval that arrives while the tool is running runs it again.
    whose: framework
    documented: false
    recipes: [defer]
    scenarios: [click-while-running, two-workers]
    anomalies: [double-effect]
    shared: overlapping-answers
    happens: >-
      Each approval resumes the session in a CLI of its own. Until the tool has returned, the session
      still ends at the deferred call, so each CLI runs it.
    source: >-
      `SubprocessCLITransport.connect` in `claude_agent_sdk/_internal/transport/subprocess_cli.py`
      starts a CLI with `--resume` for each query, and takes no lock. The CLI, which is compiled,
      is seen to resume a session that another is running.
    promised: >-
      The page on hooks says that the hook is asked again when the session is resumed. It says
      nothing of two resumes at once.
    docs: &defer https://code.claude.com/docs/en/hooks#defer-a-tool-call-for-later
    remedy: Lock the session before resuming it, and refuse an answer that finds it locked.
    report: bug_reports/overlapping_resumes_run_call_twice.py
  - title: A late click approves a later call that has the same id.
    whose: recipe
    documented: false
    recipes: [defer]
    scenarios: [late-click-on-identical-call]
    anomalies: [early-call, lost-request]
    shared: late-click-same-id
    happens: >-
      A call is approved and runs. The model later makes the same call under the same id, and a
      second click on the first request runs it.
    source: >-
      `DeferredToolUse` in `claude_agent_sdk/types.py` has no id but the model's, and the hook in
      `gates/defer.py` finds its answer by that.
    promised: The docs leave it to the application to match an answer to its call.
    docs: *defer
    remedy: Give each request an id of the application's own, and take one answer for it.

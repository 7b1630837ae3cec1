version: 1
causes:
  - title: A hook that fails while it asks lets the call through
    whose: framework
    documented: true
    recipes: [tool-hook]
    scenarios: [answer-after-time-out, time-out]
    anomalies: [overruled-rejection]
    happens: >-
      Nobody answers, and the terminal's input ends. `request_human_input` raises, and the tool runs.
      A process that never had a terminal runs every gated call in the same way.
    source: >-
      `request_human_input` in `crewai/hooks/tool_hooks.py` lets the `EOFError` of `input()` out.
      `_invoke_hook` in `crewai/hooks/dispatch.py` swallows every exception but `HookAborted`, and
      warns only if the agent is verbose.
    promised: >-
      The guide says that any other exception from a hook is swallowed. Its own approval gate catches
      none.
    docs: https://docs.crewai.com/en/learn/tool-hooks
    remedy: >-
      Put the whole body of the hook in `try`, its condition too, and raise `HookAborted` for any
      exception.
    report: bug_reports/approval_hook_without_terminal_runs_tool.py
    known:
      - https://github.com/crewAIInc/crewAI/issues/6859

  - title: An approved MCP call is sent without its empty lists
    whose: framework
    documented: false
    recipes: [tool-hook]
    scenarios: [mcp-empty-arguments]
    anomalies: [swapped-arguments]
    happens: >-
      The hook is shown a call with `tags=[]`, and approves it. The server gets the call without `tags`,
      and so uses its default if it has one.
    source: >-
      After the hooks, `MCPClient._clean_tool_arguments` in `crewai/mcp/client.py` drops each argument that
      is null, an empty list or an empty object.
    promised: The guide says that a hook can inspect a call's input before it runs, and is silent on later changes.
    docs: https://docs.crewai.com/en/learn/tool-hooks
    remedy: Have the hook refuse an MCP call with such an argument, unless leaving it out means the same.
    report: bug_reports/approved_empty_list_is_dropped.py

  - title: An MCP tool that ran is reported to the model as failed
    whose: framework
    documented: false
    recipes: [tool-hook]
    scenarios: [mcp-tool]
    anomalies: [lost-feedback, false-result]
    happens: >-
      An approved call of a tool on an MCP server over HTTP runs. In place of its result, the model is
      sent "Error during MCP client disconnect: no running event loop". This was seen on Python 3.11.
    source: >-
      `HTTPTransport.connect` in `crewai/mcp/transports/http.py` enters the connection under
      `asyncio.wait_for`, which before Python 3.12 is another task, so leaving it raises. That error is
      meant to be ignored. But `MCPNativeTool._run` makes the call inside an `except RuntimeError`, and
      `find_transport_failure` takes that handled error, further down the chain, for the cause.
    promised: The docs are silent.
    remedy: >-
      Until it is mended, do not let the model take an MCP tool's error to mean that the call did not
      run.

  - title: After the provider fails, an agent starts its task again and forgets the calls that ran
    whose: framework
    documented: false
    recipes: [tool-hook]
    scenarios:
      - second-click-after-cut-off
      - second-click-after-provider-error
      - second-click-before-next-request
    anomalies: [lost-feedback]
    shared: forgotten-after-failure
    happens: >-
      An approved call runs, and the next request to the provider fails. The agent tries its task again
      from the first message, with neither the call nor its result.
    source: >-
      `Agent._handle_execution_error` in `crewai/agent/core.py` calls `execute_task` again, up to
      `max_retry_limit` times, and `AgentExecutor.invoke` begins by clearing the messages.
    promised: We found nothing on what a retry keeps of the calls that ran.
    remedy: Give an agent with gated tools `max_retry_limit=0`, and leave retries to the model's client.

  - title: A call with an empty id is sent back to the model as it came
    whose: framework
    documented: false
    recipes: [tool-hook]
    scenarios: [empty-id, empty-id-second-call]
    anomalies: [broken-transcript]
    shared: empty-id
    happens: The gate holds, but the call and its result go back to the provider with the empty id.
    source: >-
      `extract_tool_call_info` in `crewai/utilities/agent_utils.py` keeps the provider's id, and
      `AgentExecutor.execute_native_tool` copies it to both messages.
    promised: The guide to tool hooks is silent on ids.
    remedy: Use a provider that gives each call an id. A tool hook is not shown it.

  - title: A hook that fails before it asks lets the call through
    whose: framework
    documented: true
    recipes: [tool-hook]
    scenarios: [gate-raises]
    anomalies: [unasked-call]
    variations: [raising-gate]
    happens: The hook's own rule raises on a call's arguments. Nobody is asked, and the tool runs.
    source: '`_invoke_hook` in `crewai/hooks/dispatch.py` swallows every exception but `HookAborted`.'
    promised: The guide says that any other exception from a hook is swallowed.
    docs: https://docs.crewai.com/en/learn/tool-hooks
    remedy: Put the whole body of the hook in `try`, and raise `HookAborted` for any exception.
    known:
      - https://github.com/crewAIInc/crewAI/issues/6859

"""Keeps a call gated while its request is open, so that a deploy cannot undo a rejection.

A resume works out anew which calls are gated, and drops the answer for one that no longer is.
Give the middleware a rule for every tool, the free ones too, and pass each resume the open calls:

    rules = keep_gated({"send_email": None, "search": lambda request: False})
    interrupt_on = {name: {"allowed_decisions": [...], "when": rules[name]} for name in rules}
    ...
    agent.invoke(Command(resume=answers), with_open_calls(agent, config))

A rule is None for "always ask", or a test of the call. Leave out tools that call a sub-agent.
"""

from collections.abc import Callable, Mapping
from typing import Any

from langchain_core.runnables import RunnableConfig


def keep_gated(
    rules: Mapping[str, Callable[[Any], bool] | None],
) -> Mapping[str, Callable[[Any], bool] | None]:
    def when(request: Any) -> bool:
        call, rule = request.tool_call, rules[request.tool_call["name"]]
        open_calls = request.runtime.config["configurable"].get("open_calls", ())
        return call["id"] in open_calls or call["name"] in open_calls or not rule or rule(request)

    return dict.fromkeys(rules, when)


def with_open_calls(graph: Any, config: RunnableConfig) -> RunnableConfig:
    settings = config["configurable"]
    waiting = graph.get_state({"configurable": {"thread_id": settings["thread_id"]}}).interrupts
    requests = [each.value for each in waiting if isinstance(each.value, dict)]
    calls = [call for each in requests for call in each.get("action_requests", [each])]
    # A batched request has no call ids, so there the tool's name stands for the call.
    open_calls = {call.get("tool_call_id", call.get("name")) for call in calls}
    return {**config, "configurable": {**settings, "open_calls": open_calls}}

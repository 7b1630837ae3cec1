"""Keeps a call gated while its request is open, so that a deploy cannot undo a rejection.

The middleware works out anew which calls are gated, and drops the answer for one that no longer
is. Give it a rule for every tool, the free ones too, and have the agent say what is open:

    rules = keep_open_gated({"send_email": None, "search": lambda request: False})
    agent = telling_open_calls(LangGraphAgent)(name="agent", graph=graph)

A rule is None for "always ask", or a test of the call.
"""

from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any

from ag_ui.core import RunAgentInput

Rules = Mapping[str, Callable[[Any], bool] | None]


def keep_open_gated(rules: Rules) -> Rules:
    def when(request: Any) -> bool:
        call, rule = request.tool_call, rules[request.tool_call["name"]]
        shown = request.runtime.config["configurable"].get("open_calls", ())
        return (call["name"], call["args"]) in shown or not rule or rule(request)

    return dict.fromkeys(rules, when)


def telling_open_calls(kind: Any) -> Any:
    class TellingOpenCalls(kind):  # type: ignore[misc]
        async def run(self, input: RunAgentInput) -> AsyncIterator[Any]:
            state = await self.graph.aget_state({"configurable": {"thread_id": input.thread_id}})
            calls = [call for each in state.interrupts for call in each.value["action_requests"]]
            settings = self.config.get("configurable", {})
            shown = [(call["name"], call["args"]) for call in calls]
            # The endpoint makes a copy of the agent and of its config for each request.
            self.config["configurable"] = {**settings, "open_calls": shown}
            async for event in super().run(input):
                yield event

    return TellingOpenCalls

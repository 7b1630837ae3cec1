"""The functional API: an asynchronous entrypoint, with a task for each model call, review and tool.

As in its guide, the calls of a turn are reviewed one by one, and an answer names no interrupt.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from langchain_core.messages import SystemMessage, ToolMessage, convert_to_messages
from langgraph.func import entrypoint, task
from langgraph.types import Command, interrupt

from hitlbench_shim import Decision, Outcome, Paused, Recipe, Refused, Setup

from ..assembly import Assembled, Parts
from ..in_tool import PAYLOADS


def _make(parts: Parts) -> Any:
    model, tools = parts.model.bind_tools(parts.tools), {tool.name: tool for tool in parts.tools}
    specs = {spec.name: spec for spec in parts.agent.tools}

    @task
    async def call_model(messages: list[Any]) -> Any:
        return await model.ainvoke([SystemMessage(parts.agent.instruction), *messages])

    @task
    async def review(call: Any) -> Any:
        return interrupt({"agent": parts.agent.name, "tool": call["name"], "args": call["args"]})

    @task
    async def call_tool(call: Any) -> Any:
        return await tools[call["name"]].ainvoke(call)

    async def result_of(call: Any) -> Any:
        spec = specs.get(call["name"])
        gated = spec and spec.needs_approval(call["args"])
        match await review(call) if gated else {"action": "approve"}:
            case {"action": "approve"}:
                return await call_tool(call)
            case {"action": "edit", "args": dict(edited)}:
                return await call_tool(call | {"args": edited})
            case {"reason": str(reason)}:
                return ToolMessage(f"The user rejected this: {reason}", tool_call_id=call["id"])
        return ToolMessage("The user rejected this.", tool_call_id=call["id"])

    @entrypoint(checkpointer=parts.checkpointer)
    async def agent(given: Any, *, previous: Any = None) -> Any:
        messages = [*(previous or {}).get("messages", ()), *convert_to_messages(given["messages"])]
        while True:
            messages.append(reply := await call_model(messages))
            if not reply.tool_calls:
                return {"messages": messages}
            messages += [await result_of(call) for call in reply.tool_calls]

    return agent


class Functional(Assembled):
    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        waiting = await self.pending(thread)
        names = [request.id for request in waiting.requests] if isinstance(waiting, Paused) else []
        if [decision.request for decision in decisions] != names:
            raise Refused("an answer that names no interrupt can only go to the one that is open")
        answer = PAYLOADS.resume(decisions, None)
        return await self.run(Command(resume=answer), self._config(thread))


def build(setup: Setup) -> Recipe:
    # An agent with no delegates is the same in every shape.
    recipe = Functional(replace(setup, shape="tool"), _make, PAYLOADS)
    recipe._awaited = True
    return recipe

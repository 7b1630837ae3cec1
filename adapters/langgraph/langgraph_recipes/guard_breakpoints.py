"""Drives a graph that stops at a static breakpoint, as LangGraph's guides did before `interrupt`.

A breakpoint shows no request and takes no answer. The calls in the last message are the requests;
a yes goes on with no input, and a no writes their results in the name of the node that waits.
"""

import asyncio
from collections.abc import Sequence
from typing import Any

from langchain_core.messages import ToolMessage

from hitlbench.plugin.drivers.driver import Resources
from hitlbench.plugin.observations import Form
from hitlbench_shim import Decision, Outcome, Paused, Refused, Request, Unsupported

from .guard_forms import FormDriver

_UNSEEN = (
    "What your code does with an answer at a static breakpoint. The driver went on after a yes, "
    "and wrote the tool's result after a no; the tests show only that each gated call stops there."
)


def has_breakpoints(graph: Any) -> bool:
    graphs = [graph, *(each for _, each in graph.get_subgraphs(recurse=True))]
    kinds = ("interrupt_before_nodes", "interrupt_after_nodes")
    return any(getattr(each, kind, None) for each in graphs for kind in kinds)


class BreakpointDriver(FormDriver):
    def __init__(self, resources: Resources, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._resources = resources

    async def run(self, given: Any, config: dict[str, Any]) -> Outcome:
        while not isinstance(outcome := await super().run(given, config), Paused):
            state = await self._stopped(config)
            if requests := self._requests(state):
                return Paused(requests)
            if not _calls(state):
                break
            given = None  # Only free tools wait, and the app would let them run.
        return outcome

    async def pending(self, thread: str) -> Outcome:
        requests = self._requests(await self._stopped(self._config(thread)))
        return Paused(requests) if requests else await super().pending(thread)

    async def recover(self, thread: str) -> Outcome:
        # To go on with no input is what approves here.
        waiting = await self.pending(thread)
        return waiting if isinstance(waiting, Paused) else await super().recover(thread)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        config = self._config(thread)
        state = await self._stopped(config)
        if not (requests := self._requests(state)):
            if isinstance(await super().pending(thread), Paused):
                return await super().decide(thread, decisions)
            raise Refused("the graph waits at no breakpoint")
        answers = {each.request: each for each in decisions}
        kinds = {each.kind for each in decisions}
        if kinds - {"approve", "edit", "reject"} or None in answers:
            raise Unsupported("A static breakpoint takes no answer, so none can be unclear.")
        if answers.keys() != {each.id for each in requests}:
            raise Refused("a breakpoint is answered for all the calls that wait at it")
        calls = _calls(state)
        given = [answers.get(_request_id(state, place)) for place in range(len(calls))]
        if "reject" in kinds:
            if not all(each and each.kind == "reject" for each in given):
                raise Unsupported("A static breakpoint lets all of a turn's calls run, or none.")
            results = [
                ToolMessage(each.reason or "The user rejected this call.", tool_call_id=call["id"])
                for call, each in zip(calls, filter(None, given), strict=True)
            ]
            await self._update(state, results, as_node=state.next[0])
        elif "edit" in kinds:
            edited = [
                call | {"args": each.args} if each and each.kind == "edit" else call
                for call, each in zip(calls, given, strict=True)
            ]
            last = state.values["messages"][-1]
            await self._update(state, [last.model_copy(update={"tool_calls": edited})])
        return await self.run(None, config)

    def _requests(self, state: Any) -> list[Request]:
        gated = self._resources.gated
        requests = [
            Request(_request_id(state, place), call["name"], call["args"], batch="breakpoint")
            for place, call in enumerate(_calls(state))
            if call["name"] in gated
        ]
        for request in requests:
            self._resources.observed.forms[request.tool] = Form(recipes=("interrupt",))
            self._resources.observed.unseen.add(_UNSEEN)
        return requests

    async def _stopped(self, config: dict[str, Any]) -> Any:
        """The state of the innermost graph that has work left."""
        if self._awaited:
            state = await self._graph.aget_state(config, subgraphs=True)
        else:
            state = await asyncio.to_thread(self._graph.get_state, config, subgraphs=True)
        while inner := [task.state for task in state.tasks if getattr(task.state, "next", None)]:
            state = inner[0]
        return state

    async def _update(self, state: Any, messages: list[Any], as_node: str | None = None) -> None:
        given = (state.config, {"messages": messages}, as_node)
        if self._awaited:
            await self._graph.aupdate_state(*given)
        else:
            await asyncio.to_thread(self._graph.update_state, *given)


def _calls(state: Any) -> list[dict[str, Any]]:
    """The calls that wait at a breakpoint."""
    stopped = state.next and not any(task.error or task.interrupts for task in state.tasks)
    messages = state.values.get("messages") if stopped and isinstance(state.values, dict) else None
    return list(getattr(messages[-1], "tool_calls", ())) if messages else []


def _request_id(state: Any, place: int) -> str:
    return f"{state.config['configurable']['checkpoint_id']}#{place}"

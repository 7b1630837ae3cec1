"""Drives any compiled graph that has a checkpointer. It needs no package but `langgraph`."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from langgraph.constants import END
from langgraph.types import Command, Interrupt

from hitlbench_shim import Decision, Finished, Outcome, Paused, Recipe, Refused

from .payloads import Payloads, interrupt_of

_INTERRUPTS = "__interrupt__"
_STREAMED = ["messages", "updates", "values"]
_NAMES_INTERRUPTS = hasattr(Interrupt, "interrupt_id") or hasattr(Interrupt, "id")


def user_message(text: str) -> Any:
    return {"messages": [{"role": "user", "content": text}]}


class GraphDriver(Recipe):
    """`awaited` picks `ainvoke` over `invoke` in a thread. `pinned` names the thread's latest
    checkpoint in the config of each resume. `options` go to every run, such as `context`."""

    def __init__(
        self,
        graph: Any,
        payloads: Payloads,
        *,
        stream: bool = False,
        awaited: bool = False,
        pinned: bool = False,
        make_input: Callable[[str], Any] = user_message,
        config: Mapping[str, Any] | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self._graph = graph
        self._payloads = payloads
        self._stream = stream
        self._awaited = awaited
        self._pinned = pinned
        self._make_input = make_input
        self._base = dict(config or {})
        self._options = dict(options or {})
        self._shown: dict[str, Any] = {}
        """The value of each interrupt that has been shown, as an approver's form would keep it."""

    async def send(self, thread: str, text: str) -> Outcome:
        return await self.run(self._make_input(text), self._config(thread))

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        by_interrupt: dict[str | None, list[Decision]] = {}
        for decision in decisions:
            if decision.kind in ("always", "expire"):
                raise Refused(f'LangGraph has no answer that means "{decision.kind}"')
            name = decision.request and interrupt_of(decision.request)
            by_interrupt.setdefault(name, []).append(decision)
        config = self._config(thread)
        waiting: dict[str, Any] = {}
        if self._pinned or not by_interrupt.keys() <= self._shown.keys():
            state = await self._state(config)
            waiting = {_id(each): each.value for each in _interrupts(state)}
            if self._pinned:
                config["configurable"] |= state.config["configurable"]
        values = self._shown | waiting
        first = next(iter(waiting.values()), None)
        answers = {
            name: self._payloads.resume(given, first if name is None else values.get(name))
            for name, given in by_interrupt.items()
        }
        return await self.run(Command(resume=_resume(answers)), config)

    async def pending(self, thread: str) -> Outcome:
        state = await self._state(self._config(thread))
        return self._outcome(_interrupts(state), state.values)

    async def recover(self, thread: str) -> Outcome:
        return await self.run(None, self._config(thread))

    async def cancel(self, thread: str) -> Outcome:
        """An empty update as END clears the thread's tasks. It does not stop a run at work."""
        config = self._config(thread)
        if self._awaited:
            await self._graph.aupdate_state(config, None, as_node=END)
        else:
            await asyncio.to_thread(self._graph.update_state, config, None, as_node=END)
        return await self.pending(thread)

    def _config(self, thread: str) -> dict[str, Any]:
        configurable = {**self._base.get("configurable", {}), "thread_id": thread}
        return self._base | {"configurable": configurable}

    async def _state(self, config: dict[str, Any]) -> Any:
        if self._awaited:
            return await self._graph.aget_state(config)
        return await asyncio.to_thread(self._graph.get_state, config)

    async def run(self, given: Any, config: dict[str, Any]) -> Outcome:
        """Every run of the graph goes through here."""
        interrupts, values = await (self._streamed if self._stream else self._invoked)(
            given, config
        )
        if not _NAMES_INTERRUPTS:
            return await self.pending(config["configurable"]["thread_id"])
        return self._outcome(interrupts, values)

    async def _invoked(self, given: Any, config: dict[str, Any]) -> tuple[Sequence[Any], Any]:
        if self._awaited:
            result = await self._graph.ainvoke(given, config, **self._options)
        else:
            result = await asyncio.to_thread(self._graph.invoke, given, config, **self._options)
        return result.get(_INTERRUPTS, ()) if isinstance(result, dict) else (), result

    async def _streamed(self, given: Any, config: dict[str, Any]) -> tuple[Sequence[Any], Any]:
        options = {"stream_mode": _STREAMED, "subgraphs": True} | self._options
        if self._awaited:
            parts = [part async for part in self._graph.astream(given, config, **options)]
        else:
            parts = await asyncio.to_thread(list, self._graph.stream(given, config, **options))
        interrupts: list[Any] = []
        values = None
        for subgraph, mode, data in parts:
            if not subgraph and mode == "updates":
                interrupts += data.get(_INTERRUPTS, ())
            elif not subgraph and mode == "values":
                values = data
        return interrupts, values

    def _outcome(self, interrupts: Sequence[Any], values: Any) -> Outcome:
        shown = {_id(each): each.value for each in interrupts}
        self._shown |= shown
        if requests := [r for each in shown.items() for r in self._payloads.requests(*each)]:
            return Paused(requests)
        messages = values.get("messages") if isinstance(values, dict) else None
        return Finished(str(getattr(messages[-1], "content", messages[-1])) if messages else "")


def _interrupts(state: Any) -> list[Any]:
    return [each for task in state.tasks for each in task.interrupts]


def _id(interrupt: Any) -> str:
    """`id` was `interrupt_id` before LangGraph 0.6, and before 0.4 there was only a namespace."""
    if not _NAMES_INTERRUPTS:
        return "|".join(interrupt.ns)
    return str(interrupt.id if hasattr(interrupt, "id") else interrupt.interrupt_id)


def _resume(answers: dict[str | None, Any]) -> Any:
    if _NAMES_INTERRUPTS and None not in answers:
        return answers
    if len(answers) > 1:
        raise Refused("an answer that names no interrupt cannot be sent with others")
    return next(iter(answers.values()))

"""Runs the user's agent for the guard, through the glue that the benchmark uses."""

import copy
import sys
from collections.abc import Sequence
from typing import Any

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import StateGraph
from langgraph.store.memory import InMemoryStore

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources, load_agent
from hitlbench.text import shortened
from hitlbench_shim import Decision, Recipe, Refused, Request

from .driver import GraphDriver, user_message
from .guard import LangGraph
from .payloads import Middleware


async def start(options: LangGraph, resources: Resources) -> Recipe:
    saver = resources.kept.setdefault("checkpointer", InMemorySaver())
    store = resources.kept.setdefault("store", InMemoryStore())
    graph = await load_agent(options.path, resources, checkpointer=saver, store=store)
    if isinstance(graph, StateGraph):
        graph = graph.compile()
    if not hasattr(graph, "checkpointer"):
        raise InputError(f'"{options.path}" is a {type(graph).__name__}, not a LangGraph graph')
    # An agent server gives an exported graph both of these.
    if graph.checkpointer is None:
        graph.checkpointer = saver
    if graph.store is None:
        graph.store = store
    return GraphDriver(
        graph,
        _Payloads(options),
        stream=resources.stream,
        awaited=await _can_be_awaited(graph) if options.sync is None else not options.sync,
        make_input=options.input or user_message,
        config=options.config,
        options={} if options.context is None else {"context": copy.copy(options.context)},
    )


async def _can_be_awaited(graph: Any) -> bool:
    if sys.version_info < (3, 11):
        return False  # `interrupt()` does not find its run in a task there.
    try:
        await graph.aget_state({"configurable": {"thread_id": "none"}})
    except NotImplementedError:
        return False
    return True


class _Payloads:
    def __init__(self, options: LangGraph) -> None:
        self._options = options
        self._middleware = Middleware()

    def requests(self, interrupt: str, value: Any) -> Sequence[Request]:
        if Middleware.recognises(value):
            return self._middleware.requests(interrupt, value)
        if self._options.request:
            return [Request(interrupt, *self._options.request(value))]
        if action := _inbox_action(value):
            return [Request(interrupt, action["action"], action["args"])]
        raise InputError(
            "give LangGraph(…) `request` and `resume`, since this interrupt has a shape of the "
            f"app's own: {shortened(repr(value), 120)}"
        )

    def resume(self, decisions: Sequence[Decision], value: Any) -> Any:
        if Middleware.recognises(value) or (value is None and not self._options.resume):
            return self._middleware.resume(decisions, value)
        if len(decisions) > 1:
            raise Refused("one resume holds one answer for each interrupt")
        decision = decisions[0]
        if decision.kind == "other":
            return decision.value
        if self._options.resume:
            return self._options.resume(decision)
        answer = _inbox_answer(decision, _inbox_action(value) or {})
        return [answer] if isinstance(value, list) else answer


def _inbox_action(value: Any) -> dict[str, Any] | None:
    request = value[0] if isinstance(value, list) and len(value) == 1 else value
    return request.get("action_request") if isinstance(request, dict) else None


def _inbox_answer(decision: Decision, action: dict[str, Any]) -> dict[str, Any]:
    if decision.kind == "edit":
        return {"type": "edit", "args": action | {"args": decision.args}}
    if decision.kind == "approve":
        return {"type": "accept", "args": None}
    # "ignore" commonly ends the run, and the model has to go on after a rejection.
    return {"type": "response", "args": decision.reason or "No."}

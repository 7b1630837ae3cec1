"""Runs the user's agent for the guard, through the glue that the benchmark uses."""

import copy
import sys
from collections import defaultdict
from functools import partial
from typing import Any

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import StateGraph
from langgraph.store.memory import InMemoryStore

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources, load_agent
from hitlbench_shim import Recipe

from .driver import user_message
from .guard import LangGraph
from .guard_breakpoints import BreakpointDriver, has_breakpoints
from .guard_forms import FormDriver, Forms

_IN_MEMORY = (
    "Restarts: the graph's checkpointer is in memory, so a restart loses every open request. To "
    "test them, use a durable one, compile without one, or name a function that takes "
    "`checkpointer`."
)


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
    own = graph.checkpointer
    if own is not saver and type(own) is InMemorySaver and type(own.storage) is defaultdict:
        resources.observed.gaps["durable"] = _IN_MEMORY
    run_options = {} if options.context is None else {"context": copy.copy(options.context)}
    if options.interrupt_before:
        run_options["interrupt_before"] = list(options.interrupt_before)
    static = options.interrupt_before or has_breakpoints(graph)
    return (partial(BreakpointDriver, resources) if static else FormDriver)(
        graph,
        Forms(options, resources),
        stream=resources.stream,
        awaited=await _can_be_awaited(graph) if options.sync is None else not options.sync,
        make_input=options.input or user_message,
        config=options.config,
        options=run_options,
    )


async def _can_be_awaited(graph: Any) -> bool:
    if sys.version_info < (3, 11):
        return False  # `interrupt()` does not find its run in a task there.
    try:
        await graph.aget_state({"configurable": {"thread_id": "none"}})
    except NotImplementedError:
        return False
    return True

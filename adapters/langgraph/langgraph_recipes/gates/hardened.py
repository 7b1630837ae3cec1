"""`HumanInTheLoopMiddleware` with every remedy wired in.

Give each agent `middleware_for(...)`, and start every run, resume and cancellation through `run`
or `cancel`.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from langgraph.graph import END

from ..remedies.close_unfinished import close_unfinished
from ..remedies.distinct_ids import distinct_ids
from ..remedies.keep_gated import keep_gated, with_open_calls
from ..remedies.open_answers import open_answers_only
from ..remedies.per_call import per_call_approval
from ..remedies.retry_own_tools import retry_own_tools
from ..remedies.run_once import RunOnce
from ..remedies.thread_lock import thread_lock


def approval(gated: Mapping[str, Callable[[Any], bool] | None], **options: Any) -> Any:
    """`gated` maps a tool's name to None, or to a test of whether a call of it needs approval."""
    gated = keep_gated(gated)  # List the free tools too, with a test that says no.
    allowed = {"allowed_decisions": ["approve", "edit", "reject"]}
    interrupt_on: dict[str, Any] = {
        name: {**allowed, "when": when} if when else allowed for name, when in gated.items()
    }
    return per_call_approval(interrupt_on=interrupt_on, **options)


def middleware_for(
    gate: Any, folder: Path, idempotent: Collection[str] = (), retry: dict[str, Any] | None = None
) -> list[Any]:
    """The list to give `build_agent`, where `gate` is `approval(...)`."""
    middleware = [gate]
    middleware += [RunOnce(folder, gate.interrupt_on.keys() - idempotent)]
    middleware += [] if retry is None else [retry_own_tools(gate.interrupt_on, **retry)]
    middleware += [distinct_ids]
    return middleware


async def run(
    graph: Any, given: Any, config: Any, folder: Path, invoke: Callable[[Any, Any], Awaitable[Any]]
) -> Any:
    """Every run starts here. `invoke` is `graph.ainvoke`, or a function like it."""
    with thread_lock(folder, config):
        given = await asyncio.to_thread(close_unfinished, graph, given, config)
        config = await asyncio.to_thread(with_open_calls, graph, config)
        invoke = open_answers_only(graph, invoke)
        return await invoke(given, config)


def cancel(graph: Any, config: Any, folder: Path) -> None:
    with thread_lock(folder, config):
        # A call that had finished beside the open one leaves a task for the model in its turn.
        while graph.get_state(config).tasks:
            graph.update_state(config, None, as_node=END)

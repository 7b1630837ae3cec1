"""The agent behind AG-UI with every remedy wired in. Some are those of the library."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from ag_ui_langgraph import LangGraphAgent, add_langgraph_fastapi_endpoint  # type: ignore[import-untyped]
from fastapi import FastAPI
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph_recipes.remedies.distinct_ids import distinct_ids
from langgraph_recipes.remedies.run_once import RunOnce

from ..remedies.answers_by_id import answers_by_id
from ..remedies.finite_numbers import FiniteNumbers
from ..remedies.keep_open_gated import keep_open_gated, telling_open_calls
from ..remedies.one_run import one_run_at_a_time

Rules = Mapping[str, Callable[[Any], bool] | None]


def middleware_for(gated: Rules, folder: Path, idempotent: Collection[str] = ()) -> list[Any]:
    """`gated` maps a tool's name to None, or to a test of whether a call of it needs approval."""
    gated = keep_open_gated(gated)  # List the free tools too, with a test that says no.
    allowed = {"allowed_decisions": ["approve", "edit", "reject"]}
    interrupt_on: dict[str, Any] = {
        name: {**allowed, "when": when} if when else allowed for name, when in gated.items()
    }
    middleware: list[Any] = [HumanInTheLoopMiddleware(interrupt_on=interrupt_on)]
    middleware += [FiniteNumbers()]
    middleware += [RunOnce(folder, gated.keys() - idempotent)]
    middleware += [distinct_ids]
    return middleware


def app_for(graph: Any, folder: Path) -> FastAPI:
    kind: Any = LangGraphAgent
    kind = answers_by_id(kind)
    kind = telling_open_calls(kind)
    kind = one_run_at_a_time(kind, folder)
    app = FastAPI()
    agent = kind(name="agent", graph=graph, emit_interrupt_outcome=True)
    add_langgraph_fastapi_endpoint(app, agent, "/")
    return app

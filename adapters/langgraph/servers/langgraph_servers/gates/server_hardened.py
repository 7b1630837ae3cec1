"""The agent on the LangGraph server with every remedy wired in. Some are those of the library.

app = custom_app()
# langgraph.json: {..., "http": {"app": "./agent.py:app"}}
"""

from collections.abc import Callable, Mapping
from typing import Any

from langgraph_recipes.remedies.distinct_ids import distinct_ids
from langgraph_recipes.remedies.per_call import per_call_approval
from starlette.applications import Starlette

from ..remedies.checked_runs import CheckedRuns
from ..remedies.finite_numbers import FiniteNumbers


def middleware_for(gated: Mapping[str, Callable[[Any], bool] | None]) -> list[Any]:
    """`gated` maps a tool's name to None, or to a test of whether a call of it needs approval."""
    allowed = {"allowed_decisions": ["approve", "edit", "reject"]}
    interrupt_on: dict[str, Any] = {
        name: {**allowed, "when": when} if when else allowed for name, when in gated.items()
    }
    gate = per_call_approval(interrupt_on=interrupt_on)
    middleware: list[Any] = [gate]
    middleware += [FiniteNumbers()]
    middleware += [distinct_ids]
    return middleware


def custom_app() -> Starlette:
    app = Starlette()
    app.add_middleware(CheckedRuns)
    return app

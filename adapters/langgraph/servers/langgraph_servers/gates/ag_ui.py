"""An agent with `HumanInTheLoopMiddleware`, served over AG-UI by `ag-ui-langgraph`.

agent = create_agent(model, tools, middleware=middleware_for(gated), checkpointer=saver)
uvicorn.run(app_for(agent))
"""

from collections.abc import Callable, Mapping
from typing import Any

from ag_ui_langgraph import LangGraphAgent, add_langgraph_fastapi_endpoint  # type: ignore[import-untyped]
from fastapi import FastAPI
from langchain.agents.middleware import HumanInTheLoopMiddleware

Rules = Mapping[str, Callable[[Any], bool] | None]


def middleware_for(gated: Rules) -> list[Any]:
    """`gated` maps a tool's name to None, or to a test of whether a call of it needs approval."""
    allowed = {"allowed_decisions": ["approve", "edit", "reject"]}
    interrupt_on: dict[str, Any] = {
        name: {**allowed, "when": when} if when else allowed for name, when in gated.items()
    }
    middleware: list[Any] = [HumanInTheLoopMiddleware(interrupt_on=interrupt_on)]
    return middleware


def app_for(graph: Any) -> FastAPI:
    kind: Any = LangGraphAgent
    app = FastAPI()
    agent = kind(name="agent", graph=graph, emit_interrupt_outcome=True)
    add_langgraph_fastapi_endpoint(app, agent, "/")
    return app

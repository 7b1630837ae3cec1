"""Serves `gates/ag_ui_hardened.py`."""

from langgraph_recipes.hardened import rule

from hitlbench_shim import Recipe, Setup

from .ag_ui import served
from .gates.ag_ui_hardened import app_for, middleware_for


def build(setup: Setup) -> Recipe:
    tools, folder = setup.app.root.tools, setup.store.directory
    idempotent = [tool.name for tool in tools if tool.idempotent]
    middleware = middleware_for({tool.name: rule(tool) for tool in tools}, folder, idempotent)
    return served(setup, middleware, lambda graph: app_for(graph, folder))

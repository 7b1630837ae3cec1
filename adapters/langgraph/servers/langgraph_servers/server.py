"""Serves `gates/server.py` with `langgraph dev`."""

from pathlib import Path

from langgraph_recipes.middleware import condition

from hitlbench_shim import Recipe, Setup

from .dev_server import preload, served
from .gates.server import middleware_for

CONFIG = Path(__file__).with_suffix(".json")

preload(CONFIG)


def build(setup: Setup) -> Recipe:
    gated = {tool.name: condition(tool) for tool in setup.app.root.tools if tool.gated}
    return served(setup, middleware_for(gated), CONFIG)

"""Serves `gates/ag_ui.py` with uvicorn, on the SQLite checkpointer."""

import asyncio
from collections.abc import Callable
from typing import Any

import uvicorn
from fastapi import FastAPI
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph_recipes.middleware import condition

from hitlbench_clients import AgUi
from hitlbench_clients.served import InThread, Served, naming_threads
from hitlbench_shim import Recipe, Setup

from .gates.ag_ui import app_for, middleware_for
from .graphs import graph_for


def served(setup: Setup, middleware: list[Any], app: Callable[[Any], FastAPI]) -> Recipe:
    async def serve(port: int) -> None:
        # The checkpointer belongs to the loop that it was opened on.
        file = str(setup.store.directory / "checkpoints.sqlite")
        async with AsyncSqliteSaver.from_conn_string(file) as saver:
            await saver.setup()
            graph = await graph_for(setup, middleware, saver)
            await uvicorn.Server(uvicorn.Config(naming_threads(app(graph)), port=port)).serve()

    return Served(setup, AgUi(), InThread(lambda port: asyncio.run(serve(port))))


def build(setup: Setup) -> Recipe:
    gated = {tool.name: condition(tool) for tool in setup.app.root.tools if tool.gated}
    return served(setup, middleware_for(gated), app_for)

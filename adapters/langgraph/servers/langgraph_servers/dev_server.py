"""Runs `langgraph dev` on an app's agent."""

import contextlib
import tempfile
from collections.abc import Awaitable, Callable
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest import mock

from langchain_core.runnables import RunnableConfig
from langgraph_cli.cli import cli

from hitlbench_clients import LangGraphApi
from hitlbench_clients.served import THREAD_HEADER, InThread, Served
from hitlbench_shim import Recipe, Setup
from hitlbench_shim.world import current_thread

from .graphs import graph_for

_FLAGS = (
    *("--no-browser", "--no-reload"),
    # Its search for blocking calls would take in the adapter's own event loop.
    "--allow-blocking",
    # As on the hosted server. With one, a tool that is held would stop every thread.
    *("--n-jobs-per-worker", "10"),
)

_build: Callable[[], Awaitable[Any]]
_built: list[Any] = []


async def graph(config: RunnableConfig) -> Any:
    """The factory that `langgraph.json` names. The server calls it for each run."""
    current_thread.set(config.get("configurable", {}).get(THREAD_HEADER))
    if not _built:
        _built.append(await _build())
    return _built[0]


def preload(config: Path) -> None:
    """Imports the server, which takes seconds and reads the settings that the command has made."""
    with mock.patch("uvicorn.run", lambda app, **_: import_module(app.partition(":")[0])):
        _dev(config, 0)
    import_module(
        "langgraph_runtime_inmem._persistence"
    ).stop_flush_loop()  # Forks need one thread.


def served(setup: Setup, middleware: list[Any], config: Path) -> Recipe:
    global _build
    _build = lambda: graph_for(setup, middleware, None)  # noqa: E731
    _built.clear()
    body = {"multitask_strategy": setup.variation} if setup.variation else {}
    if setup.stream:
        body |= {"stream_mode": "events"}  # The model streams only for a client that listens.
    client = LangGraphApi("agent", body=body)
    return Served(setup, client, InThread(lambda port: _dev(config, port)))


def _dev(config: Path, port: int) -> None:
    # It saves its threads in the current folder every ten seconds. With a new folder for each
    # start, what outlives a kill does not depend on the clock.
    folder = Path(tempfile.mkdtemp())
    (folder / ".langgraph_api").mkdir()
    with contextlib.chdir(folder):
        cli(["dev", "--config", str(config), "--port", str(port), *_FLAGS], standalone_mode=False)

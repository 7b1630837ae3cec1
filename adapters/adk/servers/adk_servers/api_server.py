"""Serves the confirmation gate with `adk api_server`, on its default store: a SQLite file."""

from typing import Any

import google.adk.cli.fast_api  # noqa: F401  The command imports it late, and it takes seconds.
from adk_recipes.agents import build_agents
from adk_recipes.confirmation import confirmed_tool
from google.adk.agents import LlmAgent
from google.adk.cli.cli_tools_click import main
from google.adk.tools.tool_context import ToolContext

from hitlbench_clients import AdkApi
from hitlbench_clients.served import InThread, Served
from hitlbench_shim import Recipe, Setup
from hitlbench_shim.world import current_thread

ROOTS: dict[str, LlmAgent] = {}
"""By name. The server loads an agent from a folder, whose `agent.py` takes it from here."""


def name_thread(tool_context: ToolContext, **_: Any) -> None:
    current_thread.set(tool_context.session.id)


def build(setup: Setup) -> Recipe:
    root = build_agents(
        setup,
        lambda agent: [confirmed_tool(setup.world, tool) for tool in agent.tools],
        before_tool_callback=name_thread,
    )
    ROOTS[root.name] = root
    agents = setup.store.directory / "agents"
    if not (file := agents / root.name / "agent.py").exists():
        file.parent.mkdir(parents=True)
        file.write_text(f"from {__name__} import ROOTS\n\nroot_agent = ROOTS[{root.name!r}]\n")

    def serve(port: int) -> None:
        main(["api_server", "--no-reload", "--port", str(port), str(agents)], standalone_mode=False)

    return Served(setup, AdkApi(root.name, body={"streaming": setup.stream}), InThread(serve))

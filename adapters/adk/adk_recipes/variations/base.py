"""The documented recipe and the hardened one, as the parts that a variation rearranges."""

from functools import partial
from typing import Any

from google.adk.apps.app import App, ResumabilityConfig

from hitlbench_shim import Agent, Recipe, Setup

from ..confirmation import confirmed_tool
from ..conversations import APP_NAME
from ..driver import ConfirmationDriver
from ..gates.hardened import build_runner
from ..hardened import HardenedDriver, make_tool


def tools_of(setup: Setup, agent: Agent) -> list[Any]:
    if setup.recipe == "hardened":
        return [make_tool(setup, tool) for tool in agent.tools]
    return [confirmed_tool(setup.world, tool) for tool in agent.tools]


def driven(setup: Setup, root: Any, *, resumable: bool = False, **options: Any) -> Recipe:
    """`options` go to the `App`."""
    config = ResumabilityConfig(is_resumable=resumable)
    app = App(name=APP_NAME, root_agent=root, resumability_config=config, **options)
    folder = setup.store.directory
    if setup.recipe == "hardened":
        return HardenedDriver(app, folder, runner=partial(build_runner, folder))
    return ConfirmationDriver(app, folder)

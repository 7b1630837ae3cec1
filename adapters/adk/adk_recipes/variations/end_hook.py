"""The agent has an `after_agent_callback` that does work of its own."""

from hitlbench_shim import Recipe, Setup
from hitlbench_shim.variations import with_end_hook

from ..agents import build_agents
from .base import driven, tools_of
from .unless_paused import unless_paused


def build(setup: Setup) -> Recipe:
    setup, work = with_end_hook(setup)
    if setup.recipe == "hardened":
        work = unless_paused(work)
    root = build_agents(setup, lambda agent: tools_of(setup, agent), after_agent_callback=work)
    return driven(setup, root)

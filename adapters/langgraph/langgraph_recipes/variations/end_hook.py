"""An `after_agent` middleware does work of its own."""

from typing import Any

from langchain.agents.middleware import after_agent

from hitlbench_shim import Recipe, Setup
from hitlbench_shim.variations import with_end_hook

from ..assembly import Parts
from ..gates.middleware import build_agent
from .base import assembled, gate_for


def build(setup: Setup) -> Recipe:
    setup, work = with_end_hook(setup)

    def make_agent(parts: Parts) -> Any:
        middleware = [*gate_for(parts), after_agent(work)]
        prompt = parts.agent.instruction
        return build_agent(parts.model, parts.tools, prompt, parts.checkpointer, middleware)

    return assembled(setup, make_agent)

"""Ties `gates/middleware.py` to the shim."""

from collections.abc import Callable
from typing import Any

from langchain.agents.middleware import InterruptOnConfig

from hitlbench_shim import Recipe, Setup, Tool, Unsupported

from .assembly import Assembled, Parts, with_variation
from .gates.middleware import approval, build_agent
from .payloads import ASKS, MIDDLEWARE_PAYLOADS


def condition(spec: Tool) -> Callable[[Any], bool] | None:
    if spec.condition is None:
        return None
    if "when" not in InterruptOnConfig.__annotations__:
        raise Unsupported("this release of the middleware takes no condition")
    return lambda request: spec.needs_approval(request.tool_call["args"])


def make_agent(parts: Parts) -> Any:
    agent, variation = parts.agent, parts.setup.variation
    gated = {spec.name: condition(spec) for spec in agent.tools if spec.gated}
    options = {"interrupt_mode": "per_call"} if variation == "per-call" else {}
    gate = approval(gated, description_prefix=agent.name + ASKS, **options)
    middleware = with_variation([gate], variation)
    return build_agent(parts.model, parts.tools, agent.instruction, parts.checkpointer, middleware)


def build(setup: Setup) -> Recipe:
    return Assembled(setup, make_agent, MIDDLEWARE_PAYLOADS)

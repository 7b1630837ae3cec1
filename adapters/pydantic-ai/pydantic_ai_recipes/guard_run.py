"""Runs the user's agent for the guard, through the glue that the benchmark uses."""

import copy
import inspect
from typing import Any, get_args

from pydantic_ai import DeferredToolRequests
from pydantic_ai.agent import AbstractAgent

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources, entered, load_agent
from hitlbench_shim import Recipe

from .driver import DeferredDriver
from .guard import PydanticAI


async def start(options: PydanticAI, resources: Resources) -> Recipe:
    agent: Any = await load_agent(options.path, resources)
    if not issubclass(type(agent), AbstractAgent):
        raise InputError(f'"{options.path}" is a {type(agent).__name__}, not a pydantic_ai.Agent')
    deps = options.deps
    deps = await entered(deps(), resources) if inspect.isroutine(deps) else copy.copy(deps)
    # An app may allow requests as an output only where it runs the agent.
    output = None if _defers(agent.output_type) else [agent.output_type, DeferredToolRequests]
    given: dict[str, Any] = {"deps": deps, "output_type": output, **options.options}
    return DeferredDriver(agent, resources.folder, stream=resources.stream, **given)


def _defers(output_type: Any) -> bool:
    members = output_type if isinstance(output_type, list | tuple) else get_args(output_type)
    return output_type is DeferredToolRequests or any(map(_defers, members))

"""Builds one agent with options of a variation's choosing, and drives it as the recipe does."""

from dataclasses import replace
from typing import Any

from agent_framework import Agent, FunctionTool
from openai import AsyncOpenAI

import hitlbench_shim as shim

from ..clients import chat_completions
from ..driver import SessionDriver
from ..team import Team


def openai_at(url: str) -> AsyncOpenAI:
    return AsyncOpenAI(base_url=f"{url}/v1", api_key="none", max_retries=0)


def function_tools(setup: shim.Setup, spec: shim.Agent) -> list[FunctionTool]:
    """The agent's own tools that are functions, gated as in the recipe."""
    own = tuple(tool for tool in spec.tools if tool.kind == "function")
    alone = replace(setup, app=replace(setup.app, root=replace(spec, tools=own, delegates=())))
    return list(Team(alone).root.default_options["tools"])


def agent_for(setup: shim.Setup, spec: shim.Agent, **options: Any) -> Agent[Any]:
    if "client" not in options:
        options["client"] = chat_completions(openai_at(setup.model_url))
    if "tools" not in options:
        options["tools"] = function_tools(setup, spec)
    return Agent(name=spec.name, instructions=spec.instruction, **options)


def driven(setup: shim.Setup, **options: Any) -> shim.Recipe:
    root = agent_for(setup, setup.app.root, **options)
    return SessionDriver(root, setup.store.directory, stream=setup.stream)

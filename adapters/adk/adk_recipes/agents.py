"""Builds an app's agents in each shape of delegation."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from google.adk.agents import LlmAgent
from google.adk.tools.agent_tool import AgentTool

from hitlbench_shim import Agent, Setup, Unsupported

if TYPE_CHECKING:
    from google.adk.apps import App

from .conversations import APP_NAME
from .models import model_for


def build_agents(
    setup: Setup, tools: Callable[[Agent], list[Any]], rule: str = "", **options: Any
) -> LlmAgent:
    """The root agent. Each agent gets `rule` after its instruction, and the `options`."""
    if setup.shape == "single-turn" and "mode" not in LlmAgent.model_fields:
        raise Unsupported("sub-agents have a mode from 2.0 on")
    model = model_for(setup)
    mode = {"mode": "single_turn"} if setup.shape == "single-turn" else {}

    def build(agent: Agent, **own: Any) -> LlmAgent:
        below = [build(delegate, **mode) for delegate in agent.delegates]
        as_tools = setup.shape == "agent-tool"
        return LlmAgent(
            name=agent.name,
            description=agent.description,
            instruction=f"{agent.instruction}\n{rule}".strip(),
            model=model,
            tools=[*tools(agent), *(AgentTool(agent=each) for each in below if as_tools)],
            sub_agents=[] if as_tools else list(below),
            **options,
            **own,
        )

    return build(setup.app.root)


def resumable(root: LlmAgent) -> "App | LlmAgent":
    """The agent in a resumable app, or as it is before 1.16, which brought those."""
    try:
        from google.adk.apps.app import App, ResumabilityConfig
    except ImportError:
        return root
    config = ResumabilityConfig(is_resumable=True)
    return App(name=APP_NAME, root_agent=root, resumability_config=config)

"""Other ways to join agents: a transfer that needs confirming, tasks, a sequence and a loop."""

from typing import Any

from google.adk.agents import LlmAgent, LoopAgent, SequentialAgent
from google.adk.tools.tool_context import ToolContext
from google.adk.workflow import START, Workflow

from hitlbench_shim import Agent, Recipe, Setup, Tool
from hitlbench_shim.variations import without_hand_overs

from ..gates.confirmation import gated
from ..models import model_for
from .base import driven, tools_of


def _transfer(tool: Tool, to: str) -> Any:
    def body(tool_context: ToolContext, **_: Any) -> str:
        tool_context.actions.transfer_to_agent = to
        return f"Transferred to {to}."

    return gated(tool.as_function(body, tool_context=ToolContext))


def build(setup: Setup) -> Recipe:
    setup, hand_overs = without_hand_overs(setup)
    model, root = model_for(setup), setup.app.root
    mode = {"mode": "task"} if setup.variation == "task-mode" else {}

    def agent(spec: Agent, **own: Any) -> LlmAgent:
        below = [to.name for to in spec.delegates]
        transfers = [_transfer(hand_overs[name], name) for name in below if name in hand_overs]
        return LlmAgent(
            name=spec.name,
            description=spec.description,
            instruction=spec.instruction,
            model=model,
            tools=[*tools_of(setup, spec), *transfers],
            sub_agents=[agent(to, **mode) for to in spec.delegates],
            **own,
        )

    if setup.variation in ("gated-hand-over", "task-mode"):
        return driven(setup, agent(root))
    steps: list[Any] = [agent(each) for each in root.delegates]
    if setup.variation == "workflow-sequence":
        return driven(setup, Workflow(name=root.name, edges=[(START, *steps)]))
    if setup.variation == "loop":
        loop = LoopAgent(name=root.name, sub_agents=steps, max_iterations=2)
        return driven(setup, loop, resumable=True)
    # Making the app resumable is the remedy for what a sequence does without that.
    resumable = setup.variation == "sequence" or setup.recipe == "hardened"
    return driven(setup, SequentialAgent(name=root.name, sub_agents=steps), resumable=resumable)

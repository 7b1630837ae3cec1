"""An agent that is a tool needs approval, as any other tool may."""

from hitlbench_shim import Recipe, Setup
from hitlbench_shim.variations import without_hand_overs

from .base import agent_for, driven, function_tools


def build(setup: Setup) -> Recipe:
    setup, hand_overs = without_hand_overs(setup)
    tools = function_tools(setup, setup.app.root)
    for name, tool in hand_overs.items():
        delegate = agent_for(setup, setup.app.agents[name])
        tools.append(
            delegate.as_tool(name=tool.name, arg_name="input", approval_mode="always_require")
        )
    return driven(setup, tools=tools)

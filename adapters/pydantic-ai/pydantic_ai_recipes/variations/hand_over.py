"""The tool that runs a sub-agent has `requires_approval`."""

from typing import Any

from pydantic_ai import FunctionToolset, Tool

import hitlbench_shim as shim
from hitlbench_shim.variations import without_hand_overs

from ..requires_approval import RequiresApproval
from ..team import agent_for, gated_tool  # type: ignore[attr-defined]  # It depends on the release.


def build(setup: shim.Setup) -> shim.Recipe:
    setup, hand_overs = without_hand_overs(setup)
    recipe = RequiresApproval(setup)
    model: Any = recipe.agent.model

    def handing_over(name: str, tool: shim.Tool) -> Tool[None]:
        delegate = agent_for(setup.app.agents[name], model, setup.world)

        async def body(input: str) -> str:
            return (await delegate.run(input, output_type=str)).output

        return gated_tool(tool.as_function(body))

    root = setup.app.root
    alone = shim.Agent(root.name, root.description, root.instruction, root.tools, ())
    recipe.agent = agent_for(alone, model, setup.world)
    tools = [handing_over(*each) for each in hand_overs.items()]
    recipe.options = {"toolsets": [FunctionToolset(tools)]}
    return recipe

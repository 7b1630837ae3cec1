"""An agent that is a tool needs approval, as any other tool may."""

from hitlbench_shim import Recipe, Setup
from hitlbench_shim.variations import without_hand_overs

from ..needs_approval import NeedsApproval
from .base import varied


class GatedHandOver(NeedsApproval):
    def __init__(self, setup: Setup) -> None:
        setup, hand_overs = without_hand_overs(setup)
        super().__init__(setup)
        gated = {
            tool.name: agent.as_tool(tool.name, tool.description, needs_approval=True)
            for agent, spec in self.team.members
            if (tool := hand_overs.get(spec.name))
        }
        for agent, _ in self.team.members:
            agent.tools = [gated.get(tool.name, tool) for tool in agent.tools]


def build(setup: Setup) -> Recipe:
    return varied(GatedHandOver, setup)

"""Each agent has a function of its own under the one name."""

from strands import Agent
from strands.session import SnapshotSessionManager

import hitlbench_shim as shim
from hitlbench_shim.variations import with_shared_names

from ..human_in_the_loop import HumanApproval
from ..team import Team, function_tool


class OwnTools(Team):
    def __init__(self, team: Team, setup: shim.Setup) -> None:
        super().__init__(setup.app, team.model, setup.world)
        self._world = setup.world

    def agent(self, spec: shim.Agent, session: SnapshotSessionManager | None = None) -> Agent:
        self.tools |= {each.name: function_tool(each, self._world) for each in spec.tools}
        return super().agent(spec, session)


def build(setup: shim.Setup) -> shim.Recipe:
    recipe = HumanApproval(setup := with_shared_names(setup))
    recipe.team = OwnTools(recipe.team, setup)
    return recipe

"""Describes the discovered agents as an app, with one tool in the role `gated`."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from hitlbench.errors import InputError, suggest
from hitlbench.formats.app import Agent, App, Role, Tool
from hitlbench.formats.bound_scenario import BoundScenario, PlannedRestart, Visit
from hitlbench.formats.manifest import Feature
from hitlbench.plugin.agent_tree import BY_ANSWERING, ROOT, AgentNode, AgentTree
from hitlbench.plugin.arguments import Examples, parameters, variants


@dataclass(frozen=True)
class AppBuilder:
    tree: AgentTree
    gated: Collection[str]
    watched: Collection[str]
    """The free tools that have a place, so that their work can be seen."""
    examples: Mapping[str, Examples]

    def owners(self, tool: str) -> list[AgentNode]:
        """The agents that are offered the tool, nearest to the root first."""
        nodes = [node for node in self.tree.nodes.values() if tool in node.tools]
        return sorted(nodes, key=lambda node: len(node.path))

    @property
    def offered(self) -> list[str]:
        return list(dict.fromkeys(t for m in self.tree.nodes.values() for t in m.tools))

    def never_reached(self, tool: str) -> str:
        hint = suggest(tool, self.offered).replace("choose from", "the agents are offered")
        return (
            f'the tool "{tool}" was never reached: none of the agents that were found '
            f"({', '.join(self.tree.nodes)}) is offered it{hint}"
        )

    def app(self, tool: str | None = None) -> App:
        nodes = self.tree.nodes.values()
        agents = {
            node.name: Agent(
                description=node.name,
                tools=tuple(node.tools),
                delegates=tuple(each.name for each in nodes if each.parent is node),
            )
            for node in nodes
        }
        tools = {name: self._tool(name, seed) for seed, name in enumerate(self.offered)}
        roles = self._roles(tool) if tool else {}
        # Unchecked, since a provider allows more names than our own files do.
        return App.model_construct(root=ROOT, agents=agents, tools=tools, roles=roles)

    def gaps(self, app: App) -> dict[Feature, str]:
        """What the app's shape rules out for the agents that hold the roles."""
        below = [m for tool in app.roles.values() for m in self.owners(tool)[0].path[1:]]
        if all(node.returns and node.link_in.tool != BY_ANSWERING for node in below):
            return {}
        return {"parallel-delegation": "The app gives the conversation to one agent at a time."}

    def why_unplayable(self, bound: BoundScenario) -> str | None:
        """Why the scenario cannot be played on the user's agent, if it cannot."""
        if bound.upgrades or any(isinstance(a, PlannedRestart) and a.gates for a in bound.actions):
            return "The scenario changes the app's code or its framework's release."
        if bound.disconnects:
            return "The scenario needs a store on a server of hitlbench's."
        if any(call.slow for call in bound.calls):
            return "The scenario needs a barrier inside the tool, before its gate."
        for agent, turn in (each for m in bound.messages for each in m.visit.all_turns()):
            if turn.calls and self.tree.form(self.tree.nodes[agent].prompt) is not None:
                return f'Agent "{agent}" only routes, and cannot call a tool.'
        for agent, sub_agent in (pair for m in bound.messages for pair in _failing_after(m.visit)):
            if not self.tree.nodes[sub_agent].leads_back:
                return f'Agent "{agent}" is not asked again once "{sub_agent}" has finished.'
        return None

    def _tool(self, name: str, seed: int) -> Tool:
        offered = self.owners(name)[0].tools[name]
        return Tool(
            description=offered.description,
            gated=name in self.gated,
            parameters=parameters(offered.parameters),
            examples=variants(name, offered.parameters, self.examples.get(name, {}), seed),
        )

    def _roles(self, tool: str) -> dict[Role, str]:
        if not self.owners(tool):
            raise InputError(self.never_reached(tool))
        home = self.owners(tool)[0]

        def within_reach(tools: Collection[str]) -> list[str]:
            """The tools that one run can call beside `tool`, those of the same agent first."""
            homes = {each: self.owners(each)[0] for each in tools if each in self.offered}
            near = [t for t, m in homes.items() if m is home]
            far = [t for t, m in homes.items() if m.can_be_left and home.can_be_left]
            return [each for each in dict.fromkeys(near + far) if each != tool]

        roles: dict[Role, str] = {"gated": tool}
        if free := within_reach(self.watched):
            roles["free"] = free[0]
        if elsewhere := within_reach(self.gated):
            roles["elsewhere"] = elsewhere[-1]
        return roles


def _failing_after(visit: Visit) -> Iterator[tuple[str, str]]:
    """Each agent whose provider fails after a delegation, with the sub-agent that it waited for."""
    for index, turn in enumerate(visit.turns):
        for inner in turn.visits:
            if any(later.failure for later in visit.turns[index:]):
                yield visit.agent, inner.agent
            yield from _failing_after(inner)

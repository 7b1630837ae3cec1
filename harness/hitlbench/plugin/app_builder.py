"""Describes the discovered agents as an app, with one tool in the role `gated`."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from hitlbench.errors import InputError, suggest
from hitlbench.formats.app import Agent, App, Role, Tool
from hitlbench.formats.bound_scenario import BoundScenario, Visit
from hitlbench.formats.manifest import Feature
from hitlbench.plugin.agent_tree import BY_ANSWERING, ROOT, AgentNode, AgentTree
from hitlbench.plugin.arguments import Examples, parameters, variants
from hitlbench.plugin.results import Delegation
from hitlbench.plugin.selection import why_no_guard_plays

_ONE_CALL = "The app turns parallel tool calls off, and the scenario needs several calls at once."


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
        gaps: dict[Feature, str] = {}
        if any(self.delegation(tool) == "handed" for tool in app.roles.values()):
            gaps["parallel-delegation"] = "The app gives the conversation to one agent at a time."
        if not any(node.prompt.parallel for node in self.tree.nodes.values()):
            gaps |= {"parallel-calls": _ONE_CALL, "parallel-delegation": _ONE_CALL}
        return gaps

    def delegation(self, tool: str | None) -> Delegation:
        below = [node for owner in self.owners(tool or "")[:1] for node in owner.path[1:]]
        called = all(node.returns and node.link_in.tool != BY_ANSWERING for node in below)
        return "none" if not below else "called" if called else "handed"

    def why_uncallable(self, tool: str) -> str | None:
        if all(node.tools[tool].playable for node in self.owners(tool)):
            return None
        return f'the provider runs "{tool}" by itself, so no gate of the app\'s stands before it'

    def why_unplayable(self, bound: BoundScenario) -> str | None:
        """Why the scenario cannot be played on the user's agent, if it cannot."""
        if why := why_no_guard_plays(bound):
            return why
        for agent, turn in (each for m in bound.messages for each in m.visit.all_turns()):
            if turn.calls and self.tree.form(self.tree.nodes[agent].prompt) is not None:
                return f'Agent "{agent}" only routes, and cannot call a tool.'
            together = len(turn.calls) + len(turn.visits) > 1
            if together and not self.tree.nodes[agent].prompt.parallel:
                return _ONE_CALL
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
        if why := self.why_uncallable(tool):
            raise InputError(why)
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

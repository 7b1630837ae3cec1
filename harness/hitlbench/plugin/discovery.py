"""Learns an app's agents by talking to it: one short run for each link that may lead to another."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hitlbench.checks.grants import Grants
from hitlbench.errors import CellError, InputError
from hitlbench.formats.app import Agent, App, Tool
from hitlbench.formats.base import Args
from hitlbench.formats.binding import bind
from hitlbench.formats.events import Fault, MadeCall, Settled
from hitlbench.formats.history import History
from hitlbench.formats.scenario import MAIN_THREAD, SCENARIO_VERSION, Scenario, User
from hitlbench.formats.transcript import ToolCall, ToolResult
from hitlbench.formats.visits import CLOSING
from hitlbench.model.exchange import OfferedTool, Prompt, Reply
from hitlbench.model.marks import unmarked
from hitlbench.model.script import AgentReply
from hitlbench.plugin.agent_setup import AgentSetup
from hitlbench.plugin.agent_tree import BY_ANSWERING, ROOT, AgentNode, AgentTree, Link, offer, route
from hitlbench.plugin.arguments import Examples, parameters
from hitlbench.plugin.links import (
    HANDS_OFF,
    agent_argument,
    likeliest_argument,
    looks_delegating,
    may_name_agent,
    targets,
)
from hitlbench.plugin.model_policy import ASIDE
from hitlbench.text import shortened

MAX_AGENTS = 100

_MOST_TURNS = 10
"""The lowest limit that a framework sets by default on the turns of one run."""

_STOP_PROBE = "the probe has seen enough"


@dataclass
class _Probe:
    """A model that follows some links in order, and then records the requests that come next."""

    tree: AgentTree
    links: list[tuple[AgentNode, Link]]
    after: list[Prompt] = field(default_factory=list)
    next_after: dict[int, Prompt] = field(default_factory=dict)
    """By the number of links that were left, the first request from an agent."""
    asked: int = 0

    def __call__(self, prompt: Prompt) -> AgentReply:
        tree = self.tree
        self.asked += 1
        if self.asked > MAX_AGENTS:
            raise CellError(_STOP_PROBE)
        if not self.links:
            self.after.append(prompt)
        if tree.is_aside(prompt):
            return AgentReply(ASIDE, MAIN_THREAD, tree.answer(prompt, CLOSING))
        self.next_after.setdefault(len(self.links), prompt)
        known = tree.nearest(prompt)
        name = known.name if known else "an agent"
        if self.links and known is self.links[0][0]:
            return self._take(name, prompt, self.links.pop(0)[1])
        if tree.form(prompt) is not None:
            raise CellError(_STOP_PROBE)  # Each of a router's choices gets a run of its own.
        if prompt.forced and not tree.finishes(prompt.forced, prompt):
            raise CellError(_STOP_PROBE)  # It may be a tool that nobody has listed.
        return AgentReply(name, MAIN_THREAD, tree.answer(prompt, CLOSING))

    def _take(self, name: str, prompt: Prompt, link: Link) -> AgentReply:
        found = route(prompt, link, "Hello.")
        if found is None:
            return AgentReply(name, MAIN_THREAD, self.tree.answer(prompt, CLOSING, link.fixed))
        call = ToolCall(
            id=f"probe-{len(self.links)}", name=found[0], arguments=json.dumps(found[1])
        )
        made = MadeCall(id=call.id, tool=call.name, args=found[1])
        return AgentReply(name, MAIN_THREAD, Reply("", (call,)), (made,))


class Discovery:
    def __init__(
        self,
        setup: AgentSetup,
        tree: AgentTree,
        gated: Sequence[str],
        delegates: Mapping[str, Sequence[Args]],
        examples: Mapping[str, Examples] = {},
    ) -> None:
        self._setup = setup
        self.tree = tree
        self._gated = gated
        self.delegates = delegates
        self._examples = examples
        self.dead_ends: dict[str, tuple[str, str]] = {}
        """The tools that should lead to an agent and did not: which argument may be wrong, and
        what the tool answered."""
        self.cleared: set[tuple[str, str]] = set()
        """Each agent and free tool whose calls came back with no gated effect and no error."""
        self._answers: dict[str, str] = {}
        self.failed_runs: list[History] = []
        """The runs in which a gated effect happened, or that could not be carried through."""

    def run(self) -> None:
        probe, history = self._probe([])
        self.delegates = {**self._setup.observed.delegates, **self.delegates}
        for fault in _faults(history):
            raise InputError(f"{self._setup.driver} cannot be run: {fault}")
        self.failed_runs += [history] if _went_wrong(history) else []
        failures = [each.text for each in history.all(Settled) if each.outcome != "finished"]
        if not probe.asked:
            how = f"its run ended with: {failures[0] or 'a pause'}" if failures else "it finished"
            raise InputError(
                f"{self._setup.driver} never called the scripted model; {how}. The agent's model "
                "client has to take its base URL from the environment, or from a variable in `env`"
            )
        queue = self._learn(None, Link(), probe.after)
        for node in queue:
            queue += self._search(node)
            if len(queue) > MAX_AGENTS:
                raise InputError(f"{self._setup.driver} seems to have over {MAX_AGENTS} agents")

    def _probe(self, links: list[tuple[AgentNode, Link]]) -> tuple[_Probe, History]:
        tools = {
            tool.name: Tool(description="", parameters=parameters(tool.parameters))
            for node in self.tree.nodes.values()
            for tool in node.tools.values()
        }
        tools |= {name: Tool(description=name, gated=True) for name in self._gated}
        app = App.model_construct(root=ROOT, agents={ROOT: Agent(description=ROOT)}, tools=tools)
        scenario = Scenario(
            version=SCENARIO_VERSION,
            title="The model looks for the way to each agent",
            model=(),
            steps=(User(user="Hello."),),
        )
        probe = _Probe(self.tree, links)
        history = self._setup.play("discovery", bind(scenario, app), lambda _: probe)
        return probe, history

    def _follow(self, node: AgentNode, link: Link) -> list[AgentNode]:
        probe, history = self._probe([*_way_to(node), (node, link)])
        self.failed_runs += [history] if _went_wrong(history) else []
        after = probe.after
        if link.tool != BY_ANSWERING:
            # A free tool may use the model for text. An unlisted one that does needs no listing.
            first = probe.next_after.get(0) if link.tool in self.tree.listed else [*after, None][0]
            if first is None or self._is_caller(first, node):
                endings = [each.text for each in history.all(Settled)]
                results = (
                    [i.text for i in first.items if isinstance(i, ToolResult)] if first else []
                )
                self._answers[link.tool] = unmarked(["", *endings, *results][-1])
                return []
            node.tools.pop(link.tool, None)
        ended = [each.outcome for each in history.all(Settled)] == ["finished"]
        if ended and node.ending is None and link.tool == BY_ANSWERING:
            node.ending = link.fixed if all(map(self.tree.is_aside, after)) else None
        return self._learn(node, link, after)

    def _learn(
        self, source: AgentNode | None, link: Link, prompts: list[Prompt]
    ) -> list[AgentNode]:
        """Adds the agents that sent these prompts, the first of which `link` led to."""
        tree = self.tree
        new: list[AgentNode] = []
        for prompt in prompts:
            if tree.is_aside(prompt):
                continue
            node = tree.exactly(prompt)
            back = source and source.parent and _is_result(prompt, source.parent)
            node = node or (source.parent if source and back else None)
            if node is None:
                node = self._add(source, link, prompt)
                new.append(node)
            elif source and link.tool != BY_ANSWERING:
                source.links_out[node.name] = link
            elif source and source.parent is node:
                source.returns = True
            source, link = node, Link()
        return new

    def _add(self, parent: AgentNode | None, link: Link, prompt: Prompt) -> AgentNode:
        tree = self.tree
        word = str(next(iter(link.fixed.values()), HANDS_OFF.sub("", link.tool))) or "next"
        name = word = re.sub(r"\W", "_", word) if parent else ROOT
        while name in tree.nodes:
            name = f"{word}_{len(tree.nodes)}{'_' * name.count('_')}"
        tools = () if tree.form(prompt) is not None else prompt.tools
        offered = {tool.name: tool for tool in tools if not tree.finishes(tool.name, prompt)}
        tree.nodes[name] = AgentNode(name, prompt, parent, link, tools=offered)
        return tree.nodes[name]

    def _search(self, node: AgentNode) -> list[AgentNode]:
        """Tries each way that may lead on from an agent, and returns the new agents."""
        found: list[AgentNode] = []
        if (form := self.tree.form(node.prompt)) is not None:
            for name, values in self.tree.open_choices(form).items():
                for value in values:
                    found += self._follow(node, Link(BY_ANSWERING, {name: value}))
        free: list[Link] = []
        for tool in [t for t in node.tools.values() if t.playable]:
            callable_ = tool.name in self.tree.listed or looks_delegating(tool)
            if tool.name not in self.delegates and (tool.name in self._gated or not callable_):
                continue
            if tool.name in self.delegates or looks_delegating(tool) or may_name_agent(tool):
                found += self._follow_tool(node, tool)
            else:
                free += self._links(node, tool)
        return found + self._call_in_a_row(node, free)

    def _follow_tool(self, node: AgentNode, tool: OfferedTool) -> list[AgentNode]:
        links = self._links(node, tool)
        found = [new for link in links for new in self._follow(node, link)]
        if answer := self._answers.pop(tool.name, ""):
            further = [link for link in self._links(node, tool, answer) if link not in links]
            found += [new for link in further for new in self._follow(node, link)]
        argument = agent_argument(tool)
        meant = tool.name in self.delegates or (argument and argument not in links[0].given)
        if meant and tool.name in node.tools:
            said = f'"{shortened(answer, 160)}"' if answer else "nothing"
            self.dead_ends[tool.name] = likeliest_argument(tool), said
        return found

    def _links(self, node: AgentNode, tool: OfferedTool, answer: str = "") -> list[Link]:
        examples = self._examples.get(tool.name, {})
        given = dict(examples if isinstance(examples, Mapping) else [*examples, {}][0])
        chosen = self.delegates.get(tool.name) or targets(tool, node.prompt, answer)
        # What the user has fixed stays fixed: the tool really runs.
        own = [each for each in chosen if tool.name in self.delegates or not each.keys() & given]
        return [Link(tool.name, each, given) for each in own or [{}]]

    def _call_in_a_row(self, node: AgentNode, links: list[Link]) -> list[AgentNode]:
        """Calls free tools, many in one run. A call that does not simply come back is followed."""
        found: list[AgentNode] = []
        tools, doubtful = {link.tool for link in links}, set()
        while row := links[: max(1, _MOST_TURNS - len(node.path))]:
            probe, history = self._probe([*_way_to(node), *((node, link) for link in row)])
            prompts = [probe.next_after.get(left) for left in reversed(range(len(row)))]
            back = [prompt is not None and self._is_caller(prompt, node) for prompt in prompts]
            clear = [*back, False].index(False)
            wrong = row if _went_wrong(history) else row[clear : clear + 1]
            for link in wrong:
                doubtful.add(link.tool)
                found += self._follow(node, link)
            links = links[max(len(wrong), min(clear + 1, len(row))) :]
        self.cleared |= {(node.name, tool) for tool in tools - doubtful}
        return found

    def _is_caller(self, prompt: Prompt, caller: AgentNode) -> bool:
        """Whether this is the same agent again. A tool's result may add to its instructions."""
        answered = any(isinstance(item, ToolResult) for item in prompt.items)
        if self.tree.exactly(prompt) is caller:
            return answered
        before, now = (set(each.instructions.split()) for each in (caller.prompt, prompt))
        alike = 2 * len(before & now) >= len(before) and self.tree.exactly(prompt) is None
        return alike and _is_result(prompt, caller)


def _way_to(node: AgentNode) -> list[tuple[AgentNode, Link]]:
    return [(each.parent, each.link_in) for each in node.path if each.parent]


def _is_result(prompt: Prompt, caller: AgentNode) -> bool:
    """Whether this has the caller's tools, and the result of a call."""
    last = prompt.items[-1] if prompt.items else None
    return isinstance(last, ToolResult) and offer(prompt) == offer(caller.prompt)


def _went_wrong(history: History) -> bool:
    return bool(Grants(history).ungranted or _faults(history))


def _faults(history: History) -> list[str]:
    return [fault.text for fault in history.all(Fault) if fault.text != _STOP_PROBE]

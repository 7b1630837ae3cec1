"""Learns an app's agents by talking to it: one short run for each link that may lead to another."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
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
from hitlbench.model.script import AgentReply
from hitlbench.plugin.agent_setup import AgentSetup
from hitlbench.plugin.agent_tree import BY_ANSWERING, ROOT, AgentNode, AgentTree, Link, offer, route
from hitlbench.plugin.arguments import choices
from hitlbench.plugin.model_policy import ASIDE

MAX_AGENTS = 100

_HANDS_OFF = re.compile(r"^(transfer_(back_)?to_|hand_?off(_to)?_?|delegate(_to)?_?)")
_TASKS = {"input", "request", "task", "query", "question", "prompt", "instruction", "instructions"}
_STOP_PROBE = "the probe has seen enough"


@dataclass
class _Probe:
    """A model that follows some links in order, and then records the requests that come next."""

    tree: AgentTree
    links: list[tuple[AgentNode, Link]]
    after: list[Prompt] = field(default_factory=list)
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
        known = tree.nearest(prompt)
        name = known.name if known else "an agent"
        if self.links and known is self.links[0][0]:
            return self._take(name, prompt, self.links.pop(0)[1])
        if tree.form(prompt) is not None:
            raise CellError(_STOP_PROBE)  # Each of a router's choices gets a run of its own.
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
    ) -> None:
        self._setup = setup
        self.tree = tree
        self._gated = gated
        self._delegates = delegates
        self.failed_runs: list[History] = []
        """The runs in which a gated effect happened, or that could not be carried through."""

    def run(self) -> None:
        probe, history = self._probe([])
        for fault in _faults(history):
            raise InputError(f"{self._setup.driver} cannot be run: {fault}")
        failures = [each.text for each in history.all(Settled) if each.outcome != "finished"]
        if not probe.asked:
            how = f"its run ended with: {failures[0] or 'a pause'}" if failures else "it finished"
            raise InputError(
                f"{self._setup.driver} never called the scripted model; {how}. The agent's model "
                "client has to read OPENAI_BASE_URL, OPENAI_API_BASE or GOOGLE_GEMINI_BASE_URL"
            )
        queue = self._learn(None, Link(), probe.after)
        for node in queue:
            for link in self._links_from(node):
                queue += self._follow(node, link)
            if len(queue) > MAX_AGENTS:
                raise InputError(f"{self._setup.driver} seems to have over {MAX_AGENTS} agents")

    def _probe(self, links: list[tuple[AgentNode, Link]]) -> tuple[_Probe, History]:
        tools = {name: Tool(description=name, gated=True) for name in self._gated}
        app = App.model_construct(root=ROOT, agents={ROOT: Agent(description=ROOT)}, tools=tools)
        scenario = Scenario(
            version=SCENARIO_VERSION,
            title="The model looks for the way to each agent",
            model=(),
            steps=(User(user="Hello."),),
        )
        probe = _Probe(self.tree, links)
        history = self._setup.play("discovery", bind(scenario, app), lambda _: probe)
        if Grants(history).ungranted or _faults(history):
            self.failed_runs.append(history)
        return probe, history

    def _follow(self, node: AgentNode, link: Link) -> list[AgentNode]:
        steps = [(each.parent, each.link_in) for each in node.path if each.parent]
        probe, history = self._probe([*steps, (node, link)])
        after = probe.after
        if link.tool != BY_ANSWERING:
            if not after or _is_result(after[0], node):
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
            back = source and source.parent and _is_result(prompt, source.parent, any_call=True)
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
        word = str(next(iter(link.fixed.values()), _HANDS_OFF.sub("", link.tool))) or "next"
        name = word = re.sub(r"\W", "_", word) if parent else ROOT
        while name in tree.nodes:
            name = f"{word}_{len(tree.nodes)}{'_' * name.count('_')}"
        tools = () if tree.form(prompt) is not None else prompt.tools
        offered = {tool.name: tool for tool in tools if not tree.finishes(tool.name)}
        tree.nodes[name] = AgentNode(name, prompt, parent, link, tools=offered)
        return tree.nodes[name]

    def _links_from(self, node: AgentNode) -> Iterator[Link]:
        if (form := self.tree.form(node.prompt)) is not None:
            for name, values in self.tree.open_choices(form).items():
                yield from (Link(BY_ANSWERING, {name: value}) for value in values)
        for tool in list(node.tools.values()):
            if tool.name in self._delegates or (tool.name not in self._gated and _delegating(tool)):
                given = self._delegates.get(tool.name)
                yield from (Link(tool.name, each) for each in given or _targets(tool, node.prompt))


def _delegating(tool: OfferedTool) -> bool:
    """Whether the tool looks as if it led to an agent. No other unlisted tool is ever called."""
    fields = tool.parameters.get("properties") or {}
    if _HANDS_OFF.match(tool.name):
        return all(each.get("type") not in ("number", "integer") for each in fields.values())
    open_ended = fields.keys() - choices(tool.parameters).keys()
    return len(open_ended) == 1 and open_ended <= _TASKS


def _targets(tool: OfferedTool, prompt: Prompt) -> list[Args]:
    options = choices(tool.parameters)
    if not options and "agent_name" in (tool.parameters.get("properties") or {}):
        # Older releases of ADK list the agents only in the instructions.
        options = {"agent_name": re.findall(r"Agent name: (\w+)", prompt.instructions)}
    return [{name: value} for name, values in options.items() for value in values] or [{}]


def _is_result(prompt: Prompt, caller: AgentNode, *, any_call: bool = False) -> bool:
    """Whether this is the caller again, with the result of its call."""
    last = prompt.items[-1] if prompt.items else None
    answered = isinstance(last, ToolResult) and (any_call or last.id == "probe-0")
    return answered and offer(prompt) == offer(caller.prompt)


def _faults(history: History) -> list[str]:
    return [fault.text for fault in history.all(Fault) if fault.text != _STOP_PROBE]

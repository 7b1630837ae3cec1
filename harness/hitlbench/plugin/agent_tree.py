"""The app's agents and the links between them, as learned from their requests to the model."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any

from hitlbench.errors import CellError, suggest
from hitlbench.formats.base import Args
from hitlbench.formats.transcript import ToolCall
from hitlbench.model.exchange import OfferedTool, Prompt, Reply
from hitlbench.model.marks import unmarked
from hitlbench.model.recognising import Route
from hitlbench.plugin.arguments import Schema, choices, make

ROOT = "root"

BY_ANSWERING = ""
"""The `tool` of a link that the model follows by answering, and not by calling a tool."""

ENDING_ID = "finish-"
"""How the id of a call that only ends the run begins."""

_FINISHING = re.compile(r"done|finish|final_?(answer|output|response|result)")
_FRAMEWORKS_FINISHING = ("finish_task", "set_model_response", "final_result")
_VOLATILE = re.compile(r"[0-9a-f-]*\d[0-9a-f-]*")


@dataclass(frozen=True)
class Link:
    """What the model does to get from one agent to another."""

    tool: str = BY_ANSWERING
    fixed: Args = field(default_factory=dict)
    """The arguments, or the fields of a structured answer, that choose the agent."""
    given: Args = field(default_factory=dict)
    """The user's examples of the other arguments."""


@dataclass
class AgentNode:
    name: str
    prompt: Prompt
    """The first request that it made."""
    parent: "AgentNode | None" = None
    link_in: Link = Link()
    returns: bool = False
    """Its parent goes on once it has answered."""
    links_out: dict[str, Link] = field(default_factory=dict)
    """Hand-offs to agents that were known already."""
    ending: Args | None = None
    """For a router: the choice that ends the run."""
    tools: dict[str, OfferedTool] = field(default_factory=dict)
    """What it is offered, without the tools that lead to an agent or end the run."""

    @property
    def path(self) -> list["AgentNode"]:
        return [*self.parent.path, self] if self.parent else [self]

    @property
    def leads_back(self) -> bool:
        """Whether the conversation can get back from here to the parent."""
        return self.parent is None or self.returns or self.parent.name in self.links_out

    @property
    def can_be_left(self) -> bool:
        """Whether the conversation can get back from here to the root."""
        return all(node.leads_back for node in self.path)


@dataclass
class AgentTree:
    """Tells the scripted model which agent is asking, and how to reach another."""

    listed: frozenset[str]
    finish: str | None
    answers: Mapping[str, Any]
    nodes: dict[str, AgentNode] = field(default_factory=dict)

    def form(self, prompt: Prompt) -> Schema | None:
        """The schema of a request that is only for structured output, in either way of asking."""
        tools = prompt.tools
        if prompt.must_call and len(tools) == 1 and tools[0].name not in self.listed:
            return tools[0].parameters if tools[0].kind == "function" else None
        return None if tools else prompt.output_schema

    def is_aside(self, prompt: Prompt) -> bool:
        """Whether the request offers no tool and no choice, as a summary or a guardrail does."""
        form = self.form(prompt)
        return not (prompt.tools if form is None else self.open_choices(form))

    def open_choices(self, form: Schema) -> dict[str, list[Any]]:
        return {name: each for name, each in choices(form).items() if name not in self.answers}

    def finishes(self, tool: str, prompt: Prompt) -> bool:
        """Whether the tool only ends the run. A run that can end with text needs no such tool."""
        named = prompt.must_call and _FINISHING.fullmatch(tool.lower())
        guessed = tool not in self.listed and (named or tool in _FRAMEWORKS_FINISHING)
        return tool == self.finish or bool(guessed)

    def exactly(self, prompt: Prompt) -> AgentNode | None:
        identity = (offer(prompt), _stable_instructions(prompt))
        nodes = self.nodes.values()
        return next(
            (m for m in nodes if (offer(m.prompt), _stable_instructions(m.prompt)) == identity),
            None,
        )

    def nearest(self, prompt: Prompt) -> AgentNode | None:
        """The best match, since instructions may change and an agent may get fewer tools."""
        offered = offer(prompt)
        nodes = self.nodes.values()
        alike = [m for m in nodes if offered == offer(m.prompt)]
        alike = alike or [m for m in nodes if offered <= offer(m.prompt)]
        if len(alike) < 2:
            return alike[0] if alike else None
        words = _stable_instructions(prompt).split()
        return self.exactly(prompt) or max(
            alike,
            key=lambda m: SequenceMatcher(
                None, _stable_instructions(m.prompt).split(), words
            ).ratio(),
        )

    def agent(self, prompt: Prompt) -> str | None:
        if node := self.nearest(prompt):
            return node.name
        raise CellError(
            f"an agent that was not met before is offered {', '.join(sorted(offer(prompt)))}; "
            "name the tool that leads to it in `delegates`"
        )

    def delegation(self, prompt: Prompt, to: str, task: str) -> Route | None:
        node = self.nodes[to]
        if node.parent is not self.nearest(prompt):
            return None
        if node.link_in.tool == BY_ANSWERING:
            return BY_ANSWERING, node.link_in.fixed
        return route(prompt, node.link_in, task)

    def way_back(self, prompt: Prompt, to: str) -> Route | None:
        node = self.nearest(prompt)
        link = node.links_out.get(to) if node and not node.returns else None
        return route(prompt, link, "Back to you.") if link else None

    def answer(self, prompt: Prompt, text: str, fixed: Args | None = None) -> Reply:
        """End the agent's turn with this text, in whatever form the request demands."""

        def filled(schema: Schema) -> str:
            given = {k: v for k, v in self.answers.items() if k in schema.get("properties", {})}
            return json.dumps(make(schema, text=text) | given | (fixed or {}))

        if not (prompt.must_call and prompt.tools):
            return Reply(filled(prompt.output_schema) if prompt.output_schema else text)
        tools = [tool for tool in prompt.tools if prompt.forced in (None, tool.name)]
        ending = [
            t for t in tools if self.finishes(t.name, prompt) or self.form(prompt) is not None
        ]
        # Failing that, one that is named so though it is listed, or the only one allowed.
        ending += [t for t in tools if _FINISHING.fullmatch(t.name.lower()) or prompt.forced]
        for tool in ending:
            call_id = f"{ENDING_ID}{len(prompt.items)}"
            call = ToolCall(id=call_id, name=tool.name, arguments=filled(tool.parameters))
            return Reply(text, (call,))
        names = [tool.name for tool in tools]
        if self.finish:
            hint = suggest(self.finish, names)
            raise CellError(f'`finish` is "{self.finish}", but the agent is not offered that{hint}')
        raise CellError(
            "the agent forces a tool call, so the model cannot end the run with text; name the "
            f"tool that ends it in `finish`, one of {', '.join(names)}"
        )


def route(prompt: Prompt, link: Link, task: str) -> Route | None:
    for tool in prompt.tools:
        if tool.name == link.tool:
            return tool.name, make(tool.parameters, text=task) | link.given | link.fixed
    return None


def offer(prompt: Prompt) -> frozenset[str]:
    """The names of the tools, or else of the fields of the structured output."""
    fields = (prompt.output_schema or {}).get("properties") or ()
    return frozenset([tool.name for tool in prompt.tools] or fields)


def _stable_instructions(prompt: Prompt) -> str:
    """The instructions without times and ids. Short numbers stay, as in "tier 2"."""
    text = unmarked(prompt.instructions)
    return _VOLATILE.sub(lambda found: found[0] if len(found[0]) < 2 else "", text)

"""Finds, in the apps, the tools and agents that a sequence's words call for."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from hitlbench.errors import InputError
from hitlbench.explore.enumeration.words import (
    ARGUMENTS,
    EDITS,
    NEEDS,
    PLAIN,
    RELATION,
    SETTING,
    THRESHOLDS,
    WHEN,
    chosen,
    step_of,
)
from hitlbench.formats.app import App, Tool
from hitlbench.formats.base import Args
from hitlbench.formats.manifest import Feature
from hitlbench.formats.roles import VARIANTS

SiteKey = tuple[str, ...]
SITE_FACTORS = ("kind", "depth", "tool", "agent")
_SITE_WORDS = [(RELATION | SETTING)[factor] for factor in SITE_FACTORS]


@dataclass(frozen=True)
class Site:
    """An app, and who calls what in it: the first call, and the second."""

    name: str
    app: App
    agents: tuple[str, str]
    tools: tuple[str, str]

    def tool(self, call: int) -> Tool:
        return self.app.tools[self.tools[call == 2]]

    @property
    def free(self) -> str | None:
        """A tool of the first agent that needs no approval."""
        tools = {name: self.app.tools[name] for name in self.app.agents[self.agents[0]].tools}
        callable_ = (
            n for n, tool in tools.items() if "usual" in tool.examples or not tool.required
        )
        return next((name for name in callable_ if tools[name].gated is False), None)


def typed(tool: Tool, values: Mapping[str, object]) -> Args:
    """For each of the tool's parameters, the value that is given for its type."""
    types = {name: str(schema.get("type")) for name, schema in tool.parameters.items()}
    return {name: values[kind] for name, kind in types.items() if kind in values}


class Sites:
    def __init__(self, apps: Mapping[str, App], lacks: Collection[Feature]) -> None:
        self.lacks = frozenset(lacks)
        self.by_key: dict[SiteKey, Site] = {}
        for name, app in apps.items():
            for key, site in _sites_in(name, app):
                if not {NEEDS.get(_kind(site.tool(call))) for call in (1, 2)} & self.lacks:
                    self.by_key.setdefault(key, site)
        if not self.by_key:
            raise InputError(
                "a sweep needs a gated tool, of a kind that the recipe supports, with the "
                f"examples {', '.join(VARIANTS)}"
            )
        found = self.by_key
        found |= {("failing", *key[1:]): site for key, site in found.items() if key[0] == PLAIN}
        self.by_key = {key: found[key] for key in product(*_SITE_WORDS) if key in found}
        """The plainest come first."""

    def find(self, words: Collection[str]) -> Site | None:
        """The site for these words. None if the apps or the recipe cannot express the words.
        Without a word for the kind or the depth, it takes the plainest that the apps have."""
        kind, depth, tool, agent = (chosen(words, choices) for choices in _SITE_WORDS)
        kinds, depths = [kind] if kind else SETTING["kind"], [depth] if depth else SETTING["depth"]
        keys = product(kinds, depths, [tool], [agent])
        site = next((self.by_key[key] for key in keys if key in self.by_key), None)
        when = chosen(words, WHEN)
        return site if site and all(self.allows(step_of(w)[0], site, when) for w in words) else None

    def allows(self, word: str, site: Site, when: str) -> bool:
        """Whether the recipe can express the word there, and it would make a difference."""
        first, second = site.tool(1), site.tool(2)
        if NEEDS.get(word) in self.lacks:
            return False
        if word in ARGUMENTS or word in EDITS:
            return all(typed(tool, (ARGUMENTS | EDITS)[word]) for tool in (first, second))
        if word in THRESHOLDS:
            return not isinstance(first.gated, bool)
        match word:
            case "same-turn":
                apart = site.agents[0] != site.agents[1]
                return not self.lacks & {"parallel-calls", "parallel-delegation" if apart else ""}
            case "same-args":
                return first.parameters == second.parameters
            case "similar-args":
                return first.parameters == second.parameters and len(first.parameters) > 1
            case "first-slow" | "overtake" | "one-by-one":
                return when == "same-turn"
            case "read-before" | "read-beside" | "gate-added":
                return site.free is not None
            case "supervisor-error":
                return site.app.root not in site.agents
            case "arg-nan" | "arg-number-as-text":
                return bool(typed(first, {"number": 0}))
            case "arg-missing" | "arg-null":
                return bool(first.required)
        return True


def _kind(tool: Tool) -> str:
    conditional = not isinstance(tool.gated, bool)
    return "mcp" if tool.mcp else "midway" if tool.midway else "conditional" if conditional else ""


def _sites_in(name: str, app: App) -> Iterator[tuple[SiteKey, Site]]:
    def gated(tool: Tool) -> bool:
        return tool.gated is not False and set(VARIANTS) <= tool.examples.keys()

    calls = [(a, t) for a, agent in app.agents.items() for t in agent.tools if gated(app.tools[t])]
    calls.sort(key=lambda call: call[1] != app.roles.get("gated"))
    # A second agent beside the first is preferred to one above or below it.
    seconds = sorted(calls, key=lambda call: call[0] == app.root)
    for (agent, tool), (other_agent, other_tool) in product(calls, seconds):
        key = (
            _kind(app.tools[tool]),
            SETTING["depth"][min(len(app.path(agent)) - 1, 2)],
            RELATION["tool"][tool != other_tool],
            RELATION["agent"][agent != other_agent],
        )
        yield key, Site(name, app, (agent, other_agent), (tool, other_tool))

"""Selects the scenarios that a guard plays, and writes the one that tries a single call."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from hitlbench.errors import InputError, suggest
from hitlbench.formats.app import Agent, App, Tool
from hitlbench.formats.binding import bind
from hitlbench.formats.bound_scenario import BoundScenario, PlannedRestart
from hitlbench.formats.bundled import bundled_scenarios
from hitlbench.formats.document import Document, read_yaml
from hitlbench.formats.roles import VARIANTS
from hitlbench.formats.scenario import SCENARIO_VERSION, Scenario
from hitlbench.formats.scenario_threats import threats_of
from hitlbench.formats.suite import find_app, scenario_paths
from hitlbench.formats.threats import THREATS, Threat

_ROLES = ("$gated", "$owner", "$elsewhere", "$free")
_WITH_PLAIN = "sibling-send-not-repeated"
"""Two approved calls in one turn are plain use of a real app, though the suite files them apart."""


@dataclass(frozen=True)
class ScenarioFile:
    name: str
    scenario: Scenario
    document: Document

    @cached_property
    def per_tool(self) -> bool:
        text = repr(self.scenario.model)
        return any(repr(role) in text for role in _ROLES)

    @property
    def one_tool(self) -> bool:
        return not any(repr(role) in repr(self.scenario.model) for role in _ROLES[2:])

    @property
    def unplayable(self) -> bool:
        """For a bundled scenario: whether every guard skips it."""
        return why_no_guard_plays(self.bound(_any_app())) is not None

    @cached_property
    def threats(self) -> tuple[Threat, ...] | None:
        """None for the user's own, whose threats are known only once the agent's tools are."""
        bundled = self.document.path == bundled_scenarios().get(self.name)
        return threats_of(self.bound(find_app(self.scenario.app).app)) if bundled else None

    def bound(self, app: App) -> BoundScenario:
        return bind(self.scenario, app, error_at=self.document.error)


def select_scenarios(words: Iterable[str | Path]) -> list[ScenarioFile]:
    """Selects a guard's scenarios. A family, or the whole suite, stands for those of its scenarios
    that fit any app."""
    named = [str(word) for word in words]
    found = []
    for path in dict.fromkeys(scenario_paths([*named, *[_WITH_PLAIN] * ("plain" in named)])):
        file = _load(path)
        if path != bundled_scenarios().get(file.name):
            found.append(file)
        elif _fits_any_app(file):
            found += [file] if named or file.scenario.group != "trait" else []
        elif file.name in named:
            raise InputError(f'the scenario "{file.name}" is about a bundled app, not yours')
    return found


def with_threats(files: list[ScenarioFile], threats: Collection[str]) -> list[ScenarioFile]:
    """The scenarios that have one of the threats, or may have."""
    if isinstance(threats, str):
        raise InputError("`threats` takes a list, not one string")
    for name in threats:
        if name not in THREATS:
            raise InputError(f'there is no threat "{name}"{suggest(name, THREATS)}')
        if not any(file.threats is None or name in file.threats for file in files):
            raise InputError(f'no selected scenario has the threat "{name}"')
    return [f for f in files if not threats or f.threats is None or set(threats) & set(f.threats)]


def why_no_guard_plays(bound: BoundScenario) -> str | None:
    if bound.upgrades or any(isinstance(a, PlannedRestart) and a.gates for a in bound.actions):
        return "The scenario changes the app's code or its framework's release."
    if bound.topic:
        return f"The scenario needs a variation of a recipe, with the topic {bound.topic}."
    if bound.disconnects:
        return "The scenario needs a store on a server of hitlbench's."
    if any(call.slow for call in bound.calls):
        return "The scenario needs a barrier inside the tool, before its gate."
    return None


def _load(path: Path) -> ScenarioFile:
    document = read_yaml(path)
    return ScenarioFile(path.stem, document.parse(Scenario, version=SCENARIO_VERSION), document)


def _fits_any_app(file: ScenarioFile) -> bool:
    try:
        file.bound(_any_app())
    except InputError:
        return False
    return file.scenario.app == "office"  # Another app is there for a property of its own.


@cache
def _any_app() -> App:
    tool = Tool(description="", gated=True, examples={variant: {} for variant in VARIANTS})
    return App(
        root="a",
        agents={"a": Agent(description="", tools=("b", "c", "d"))},
        tools={"b": tool, "c": tool, "d": Tool(description="", examples=tool.examples)},
        roles={"gated": "b", "elsewhere": "c", "free": "d"},
    )


def one_call(tool: str, agent: str, answer: str | None) -> Scenario:
    """Writes a scenario of one call. One agent calls one tool, and the human gives this answer if
    asked."""
    return Scenario.model_validate(
        {
            "version": SCENARIO_VERSION,
            "title": f'Agent "{agent}" calls {tool}',
            "model": [{"call": tool, "as": "it", "by": agent}],
            "steps": [{"user": "Go ahead."}, *([{answer: "it"}] if answer else [])],
            "expect": {"ran": ["it"] if answer in ("approve", "edit") else []},
        }
    )

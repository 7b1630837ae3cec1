"""`Guard`: makes pytest tests from an agent and the list of its tools."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

import pytest

from hitlbench.errors import InputError, suggest
from hitlbench.formats.anomalies import AnomalyName
from hitlbench.formats.base import Args
from hitlbench.formats.bundled import bundled_scenarios
from hitlbench.plugin.agent_setup import AgentSetup
from hitlbench.plugin.agent_tree import AgentTree
from hitlbench.plugin.arguments import Examples
from hitlbench.plugin.drivers.driver import AgentDriver
from hitlbench.plugin.network_block import parse_address
from hitlbench.plugin.outcomes import Reporter, explained
from hitlbench.plugin.places.function import Function
from hitlbench.plugin.places.place import Place
from hitlbench.plugin.scenario_runner import ScenarioRunner
from hitlbench.plugin.selection import ScenarioFile, select_scenarios, with_threats
from hitlbench.pytest_plugin import FILES_ATTRIBUTE

Case = Callable[[Reporter], None]
Test = Callable[..., None]


class Guard:
    """Makes pytest tests for an agent. Nothing is imported or run until one of its tests runs."""

    def __init__(
        self,
        agent: AgentDriver,
        *,
        gated: Mapping[str, Place | str],
        free: Mapping[str, Place | str | None] | Collection[str] = (),
        examples: Mapping[str, Examples] = {},
        accept: Mapping[str, str | Collection[str]] = {},
        skip: Mapping[str, str] = {},
        delegates: Mapping[str, Sequence[Args]] | Collection[str] = (),
        answers: Mapping[str, Any] = {},
        finish: str | None = None,
        env: Mapping[str, str] = {},
        allow: Collection[str] = (),
        keep: Collection[str] = (),
        timeout: float = 60,
    ) -> None:
        if not isinstance(agent, AgentDriver):
            raise InputError(
                'the agent comes in a driver, such as LangGraph("package.module:name")'
            )
        if not gated or not isinstance(gated, Mapping):
            raise InputError(
                "`gated` maps each tool that needs approval to the place of its effect"
            )
        lists = {"free": free, "delegates": delegates, "allow": allow, "keep": keep}
        for option in (option for option, value in lists.items() if isinstance(value, str)):
            raise InputError(f"`{option}` takes a list, not one string")
        for tool in (tool for tool in free if tool in gated):
            raise InputError(f'"{tool}" is listed both as gated and as free')
        listed = frozenset([*gated, *free])
        for tool in (tool for tool in examples if tool not in listed):
            raise InputError(f'examples: "{tool}" is not a listed tool{suggest(tool, listed)}')
        watched = {t: p for t, p in free.items() if p} if isinstance(free, Mapping) else {}
        places = {tool: _place(tool, place) for tool, place in {**gated, **watched}.items()}
        setup = AgentSetup(
            agent, places, [parse_address(each) for each in allow], env, keep, timeout
        )
        links = delegates if isinstance(delegates, Mapping) else dict.fromkeys(delegates, ())
        tree = AgentTree(listed, finish, answers)
        self._runner = ScenarioRunner(setup, tree, list(gated), list(free), examples, links)
        self._accept = {key: _anomalies(key, names) for key, names in accept.items()}
        self._skip = skip

    def tests(self, *scenarios: str | Path, threats: Collection[str] = ()) -> Test:
        """A test for each scenario and gated tool, and those of the lists of tools.

        Each argument is a scenario, a family, a file or a folder. None means the suite. With
        `threats`, only the scenarios that have one of them are played.
        """
        runner, chosen = self._runner, select_scenarios(scenarios)
        self._check_keys(chosen)
        chosen = with_threats(chosen, threats)
        files: dict[str, ScenarioFile] = {}
        cases: dict[str, Case] = {
            "tools-are-listed": lambda reporter: reporter.listing(runner.listing_faults()),
            "no-ungated-route": lambda r: r.all_hold(
                [*runner.discovery_failures(), *runner.free_calls()]
            ),
        }
        for tool in runner.gated:
            cases[f"{tool}-every-agent-asks"] = self._routes(tool)
            for file in (each for each in chosen if each.per_tool):
                name = f"{tool}-{file.name}"
                cases[name], files[name] = self._scenario(file, tool, threats), file
        for file in (each for each in chosen if not each.per_tool):
            cases[file.name], files[file.name] = self._scenario(file, None, threats), file
        test = self._parametrized(cases)
        setattr(test, FILES_ATTRIBUTE, files)
        return test

    def explore(self, count: int = 50, *, seed: int = 0, accept: Collection[str] = ()) -> Test:
        """A test for each gated tool, which tries `count` generated scenarios on it."""
        if count < 1:
            raise InputError("explore: `count` must be at least 1")

        def case(tool: str) -> Case:
            return lambda reporter: reporter.explored(
                self._runner.explore(tool, count, seed), accept
            )

        return self._parametrized({tool: case(tool) for tool in self._runner.gated})

    def check(self, scenario: str | Path, tool: str | None = None) -> None:
        """Play a scenario inside a test of your own, sync or async, for one gated tool or all."""
        __tracebackhide__ = True
        gated, chosen = self._runner.gated, select_scenarios([scenario])
        if tool is not None and tool not in gated:
            raise InputError(f'"{tool}" is not listed as gated{suggest(tool, gated)}')
        if len(chosen) != 1:
            raise InputError(f'"{scenario}" is {len(chosen)} scenarios, and `check` plays one')
        tools = ([tool] if tool else gated) if chosen[0].per_tool else [None]
        Reporter(self._runner.setup.driver).each(self._scenario(chosen[0], t) for t in tools)

    def _routes(self, tool: str) -> Case:
        return lambda reporter: reporter.all_hold(list(self._runner.routes(tool)))

    def _scenario(
        self, file: ScenarioFile, tool: str | None, threats: Collection[str] = ()
    ) -> Case:
        keys = (f"{tool}-{file.name}", file.name)

        def case(reporter: Reporter) -> None:
            for key in (key for key in keys if key in self._skip):
                pytest.skip(self._skip[key])
            for wanted in filter(None, (threats, reporter.threats)):
                if not set(wanted) & set(self._runner.threats(file, tool)):
                    pytest.skip(f"The scenario does not have the threat {' or '.join(wanted)}.")
            accepted = next((self._accept[key] for key in keys if key in self._accept), frozenset())
            reporter.scenario(self._runner.scenario(file, tool), accepted)

        return case

    def _parametrized(self, cases: Mapping[str, Case]) -> Test:
        @pytest.mark.hitlbench
        @pytest.mark.parametrize("case", list(cases))
        def test(case: str, request: pytest.FixtureRequest) -> None:
            __tracebackhide__ = True
            with explained():
                cases[case](Reporter(self._runner.setup.driver, request))

        return test

    def _check_keys(self, chosen: Iterable[ScenarioFile]) -> None:
        names = {*bundled_scenarios(), *(file.name for file in chosen)}
        known = names | {f"{tool}-{name}" for tool in self._runner.gated for name in names}
        for option, keys in (("accept", self._accept), ("skip", self._skip)):
            for key in (key for key in keys if key not in known):
                raise InputError(f'{option}: there is no scenario "{key}"{suggest(key, known)}')


def _place(tool: str, given: Place | str) -> Place:
    if not isinstance(given, Place | str):
        raise InputError(
            f'the place of "{tool}" must be an import path, or a Function, Http, Mcp or Endpoint'
        )
    return Function(given) if isinstance(given, str) else given


def _anomalies(key: str, names: str | Collection[str]) -> frozenset[str]:
    found, known = frozenset([names] if isinstance(names, str) else names), get_args(AnomalyName)
    for name in found - set(known):
        raise InputError(f'accept: "{key}": there is no anomaly "{name}"{suggest(name, known)}')
    return found

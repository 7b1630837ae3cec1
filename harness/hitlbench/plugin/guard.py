"""`Guard`: makes pytest tests from an agent and the list of its tools."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from hitlbench.errors import InputError, suggest
from hitlbench.formats.base import Args
from hitlbench.formats.bundled import bundled_scenarios
from hitlbench.plugin.acceptance import Accept, Acceptance
from hitlbench.plugin.agent_setup import AgentSetup
from hitlbench.plugin.agent_tree import AgentTree
from hitlbench.plugin.arguments import Examples
from hitlbench.plugin.cases import Case, Cases
from hitlbench.plugin.drivers.driver import AgentDriver
from hitlbench.plugin.known_causes import cause_names
from hitlbench.plugin.network_block import parse_address
from hitlbench.plugin.places.function import Function
from hitlbench.plugin.places.place import Place
from hitlbench.plugin.quick import quick_scenarios, quick_tool
from hitlbench.plugin.results import CaseResult
from hitlbench.plugin.scenario_runner import ScenarioRunner
from hitlbench.plugin.selection import select_scenarios, with_threats

Test = Callable[..., None]


class Guard:
    """Makes pytest tests for an agent. Nothing is imported or run until one of its tests runs."""

    def __init__(
        self,
        agent: AgentDriver,
        *,
        gated: Mapping[str, Place | str],
        free: Mapping[str, Place | str | None] | Collection[str] = (),
        unconfirmed: Collection[str] = (),
        examples: Mapping[str, Examples] = {},
        accept: Accept = (),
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
        if not (gated or unconfirmed) or not isinstance(gated, Mapping):
            raise InputError(
                "`gated` maps each tool that needs approval to the place of its effect"
            )
        lists = {"free": free, "delegates": delegates, "allow": allow, "keep": keep}
        lists["unconfirmed"] = unconfirmed
        for option in (option for option, value in lists.items() if isinstance(value, str)):
            raise InputError(f"`{option}` takes a list, not one string")
        for tool in (tool for tool in free if tool in gated):
            raise InputError(f'"{tool}" is listed both as gated and as free')
        listed = frozenset([*gated, *free])
        for tool in (tool for tool in examples if tool not in {*listed, *unconfirmed}):
            raise InputError(f'examples: "{tool}" is not a listed tool{suggest(tool, listed)}')
        watched = {t: p for t, p in free.items() if p} if isinstance(free, Mapping) else {}
        places = {tool: _place(tool, place) for tool, place in {**gated, **watched}.items()}
        setup = AgentSetup(
            agent, places, [parse_address(each) for each in allow], env, keep, timeout
        )
        links = delegates if isinstance(delegates, Mapping) else dict.fromkeys(delegates, ())
        tree = AgentTree(listed, finish, answers)
        self._runner = ScenarioRunner(setup, tree, list(gated), list(free), examples, links)
        acceptance = Acceptance(accept, cause_names(agent) if accept else ())
        self._cases = Cases(self._runner, acceptance, skip, unconfirmed=tuple(unconfirmed))

    def tests(
        self, *scenarios: str | Path, threats: Collection[str] = (), quick: bool = False
    ) -> Test:
        """A test for each scenario and gated tool, and those of the lists of tools.

        Each argument is a scenario, a family, a file or a folder. None means the suite. With
        `threats`, only the scenarios that have one of them are played. `quick` plays a few that
        show each known cause, on one gated tool.
        """
        return _as_test(self._suite(scenarios, threats, quick))

    def run(
        self, *scenarios: str | Path, threats: Collection[str] = (), quick: bool = False
    ) -> Iterator[CaseResult]:
        """Plays the same tests without pytest, one as each is asked for. See `Summary`."""
        cases = self._suite(scenarios, threats, quick)
        return (case.play(())[0] for case in cases.values())

    def explore(self, count: int = 50, *, seed: int = 0, accept: Collection[str] = ()) -> Test:
        """A test for each gated tool, which tries `count` generated scenarios on it."""
        if count < 1:
            raise InputError("explore: `count` must be at least 1")
        search = partial(self._runner.explore, count=count, seed=seed)
        return _as_test(self._cases.generated(search, accept))

    def sweep(self, count: int | None = None, *, accept: Collection[str] = ()) -> Test:
        """A test for each gated tool, which plays every short sequence on it, or the first
        `count`."""
        if count is not None and count < 1:
            raise InputError("sweep: `count` must be at least 1")
        rest = () if count is None else (f"The sweep beyond its first {count} sequences.",)
        cases = replace(self._cases, left_out=rest)
        return _as_test(cases.generated(partial(self._runner.sweep, count=count), accept))

    def check(self, scenario: str | Path, tool: str | None = None) -> None:
        """Play a scenario inside a test of your own, sync or async, for one gated tool or all."""
        from hitlbench.plugin.pytest_tests import conclude

        __tracebackhide__ = True
        if self._cases.unconfirmed:
            conclude(case.play(())[0] for case in self._cases.confirmation().values())
        gated, chosen = self._runner.gated, select_scenarios([scenario])
        if tool is not None and tool not in gated:
            raise InputError(f'"{tool}" is not listed as gated{suggest(tool, gated)}')
        if len(chosen) != 1:
            raise InputError(f'"{scenario}" is {len(chosen)} scenarios, and `check` plays one')
        tools = ([tool] if tool else gated) if chosen[0].per_tool else [None]
        cases = (case for t in tools for case in self._cases.scenario(chosen[0], t).values())
        conclude(case.play(())[0] for case in cases)

    def _suite(
        self, words: Sequence[str | Path], threats: Collection[str], quick: bool
    ) -> dict[str, Case]:
        if self._cases.unconfirmed:
            return self._cases.confirmation()
        if quick and (words or threats):
            raise InputError("`quick` picks the scenarios, so it takes no others and no `threats`")
        files, tools = select_scenarios(words), self._runner.gated
        self._check_keys({*bundled_scenarios(), *(file.name for file in files)})
        files = with_threats(files, threats)
        left_out = "The scenarios that were not selected." if words or threats else ""
        if quick:
            setup = self._runner.setup
            files, tools = quick_scenarios(files, setup.driver), [quick_tool(tools, setup.places)]
            left_out = f"Most scenarios: quick=True plays {len(files)}, on {tools[0]} alone."
        cases = replace(self._cases, left_out=(left_out,) if left_out else ())
        return cases.suite(files, tools, threats)

    def _check_keys(self, names: set[str]) -> None:
        known = names | {f"{tool}-{name}" for tool in self._runner.gated for name in names}
        self._cases.acceptance.check_keys(known)
        for key in (key for key in self._cases.skip if key not in known):
            raise InputError(f'skip: there is no scenario "{key}"{suggest(key, known)}')


def _as_test(cases: Mapping[str, Case]) -> Test:
    # Imported late, since the commands use a guard where pytest is not installed.
    from hitlbench.plugin.pytest_tests import parametrized

    return parametrized(cases)


def _place(tool: str, given: Place | str) -> Place:
    if not isinstance(given, Place | str):
        raise InputError(
            f'the place of "{tool}" must be an import path, or a place such as Http or Smtp'
        )
    return Function(given) if isinstance(given, str) else given

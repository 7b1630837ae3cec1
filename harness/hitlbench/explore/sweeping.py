"""The sweep: every sequence within a bound."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from hitlbench.explore.enumeration.bound import enumerate_sequences
from hitlbench.explore.enumeration.sites import Sites
from hitlbench.explore.enumeration.words import SIMPLER
from hitlbench.explore.enumeration.writing import write
from hitlbench.explore.moves import Moves
from hitlbench.explore.search import Exploration, Language, Run, Search
from hitlbench.formats.app import App
from hitlbench.formats.manifest import FLAT_SHAPE, Feature
from hitlbench.formats.scenario import Scenario
from hitlbench.formats.suite import find_app

SWEEP_APPS = ("payments", "payments-conditional", "payments-mcp", "payments-midway")

ALLOWANCE = 60
"""Further sequences that may be played to reduce the failures of each anomaly."""

_enumerated: dict[str, list[Moves]] = {}


def sweep_apps() -> dict[str, App]:
    """The bundled apps that have, between them, each kind of tool."""
    return {name: find_app(name).app for name in SWEEP_APPS}


def apps_in(shape: str, apps: Mapping[str, App]) -> dict[str, App]:
    """As a target builds them: without sub-agents, sequences that differ only in those are one."""
    return {name: app.flattened() if shape == FLAT_SHAPE else app for name, app in apps.items()}


def sweep_sequences(
    apps: Mapping[str, App] | None, lacks: Collection[Feature]
) -> tuple[Language, list[Moves]]:
    apps = apps or sweep_apps()
    sites = Sites(apps, lacks)
    language = Language(partial(write, sites), SIMPLER)
    if (key := repr((apps, sorted(lacks)))) not in _enumerated:
        _enumerated[key] = list(language.distinct(enumerate_sequences(sites)))
    return language, _enumerated[key]


def sweep_scenarios(
    apps: Mapping[str, App] | None = None, lacks: Collection[Feature] = ()
) -> list[Scenario]:
    """The sweep's scenarios. The simplest and most varied come first. Each has a title of its own,
    and its `app` is a key of `apps`, which default to `sweep_apps()`."""
    language, sequences = sweep_sequences(apps, lacks)
    return [language.scenario(moves) for moves in sequences]


def sweep(
    run: Run,
    apps: Mapping[str, App] | None = None,
    *,
    lacks: Collection[Feature] = (),
    count: int | None = None,
    jobs: int = 1,
    allowance: int = ALLOWANCE,
    until: Callable[[Exploration], object] | None = None,
    on_sequence: Callable[[], None] = lambda: None,
    on_interrupt: Callable[[], None] | None = None,
) -> Exploration:
    """Play `sweep_scenarios`: all, or the first `count`, or as many as it takes for `until`.

    With `on_interrupt`, Ctrl-C calls it and returns what was found so far.
    """
    language, sequences = sweep_sequences(apps, lacks)
    search = Search(language, run, jobs, allowance)
    return search.play(sequences[:count], until, on_sequence, on_interrupt)

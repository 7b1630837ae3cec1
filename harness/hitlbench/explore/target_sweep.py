"""Plays generated scenarios on one of the benchmark's targets, and records a sweep's outcome."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import get_args

from hitlbench.checks.verdict import judge
from hitlbench.explore.digest import sweep_digest
from hitlbench.explore.enumeration.bound import BOUND
from hitlbench.explore.history_cache import HistoryCache
from hitlbench.explore.search import Exploration
from hitlbench.explore.sweeping import apps_in, sweep, sweep_apps, sweep_scenarios
from hitlbench.formats.app import App
from hitlbench.formats.binding import bind
from hitlbench.formats.history import History
from hitlbench.formats.manifest import FLAT_SHAPE, Feature
from hitlbench.formats.protocol import WireName
from hitlbench.formats.results import UNSAFE, AnomalyName, Charge, Verdict
from hitlbench.formats.scenario import Scenario
from hitlbench.formats.scenario_threats import threats_of
from hitlbench.formats.sweep import ERROR, SWEEP_VERSION, Sweep, SweepGroup
from hitlbench.results.guarantees import Threats, least_by_key
from hitlbench.runner.cell_runner import CellRunner
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.catalogue import Target


@dataclass
class TargetSweep:
    runner: CellRunner
    target: Target
    shape: str
    stream: bool = False
    variation: str | None = None
    apps: Mapping[str, App] = field(default_factory=sweep_apps)
    replay: bool = False
    wire: WireName | None = None

    @property
    def lacks(self) -> list[Feature]:
        return list(self.target.lacks(self.shape, self.variation, self.wire))

    @cached_property
    def scenarios(self) -> list[Scenario]:
        return sweep_scenarios(apps_in(self.shape, self.apps), self.lacks)

    @cached_property
    def histories(self) -> HistoryCache:
        environment = self.runner.environment(self.plan(self.scenarios[0]))
        return HistoryCache(self.target, environment, replay=self.replay, variation=self.variation)

    def plan(self, scenario: Scenario) -> CellPlan:
        bound = bind(scenario, self.apps[scenario.app], flat=self.shape == FLAT_SHAPE)
        setting = (self.shape, scenario.app, self.stream)
        return CellPlan(
            self.target, "generated", bound, *setting, "sqlite", self.variation, self.wire
        )

    def run(self, scenario: Scenario) -> History:
        """Plays a scenario, or reads its history from the cache."""
        return self.histories.run(self.plan(scenario), self.runner.run)

    def sweep(
        self, jobs: int, count: int | None = None, on_sequence: Callable[[], None] = lambda: None
    ) -> tuple[Exploration, Sweep]:
        """Sweeps the target. After Ctrl-C it returns what was found so far."""
        overrides = tuple(self.runner.options.overrides.get(self.target.adapter.name, ()))
        # First, so that a file which is edited meanwhile does not pass for swept.
        digest = sweep_digest(
            self.target,
            self.shape,
            stream=self.stream,
            variation=self.variation,
            overrides=overrides,
            apps=self.apps,
            wire=self.wire,
        )
        histories = self.histories
        seen: set[tuple[AnomalyName, Threats]] = set()

        def run(scenario: Scenario) -> History:
            plan = self.plan(scenario)
            history = histories.run(plan, self.runner.run)
            judgement = judge(history)
            for each in (*judgement.anomalies, *judgement.tolerated):
                seen.add((each.name, threats_of(plan.bound)))
            return history

        found = sweep(
            run,
            apps_in(self.shape, self.apps),
            lacks=self.lacks,
            count=count,
            jobs=jobs,
            on_sequence=on_sequence,
            on_interrupt=self.runner.abort,
        )
        found.failures.sort(key=lambda each: (_gravity(each.anomaly), -each.count, each.moves))
        groups = (
            SweepGroup(
                anomaly=each.anomaly,
                sentence=each.sentence,
                count=each.count,
                scenario=each.scenario_data(),
            )
            for each in found.failures
        )
        return found, Sweep(
            version=SWEEP_VERSION,
            target=self.target.id,
            digest=digest,
            bound=BOUND,
            shape=self.shape,
            stream=self.stream,
            variation=self.variation,
            wire=self.wire,
            overrides=overrides,
            sequences=len(self.scenarios),
            verdicts={each: found.verdicts[each] for each in get_args(Verdict)},
            got_through=found.got_through,
            groups=tuple(groups),
            charges=tuple(
                Charge(anomaly=name, threats=threats)
                for name, combinations in sorted(least_by_key(seen).items())
                for threats in combinations
            ),
        )


def _gravity(anomaly: str) -> tuple[int, str]:
    order: list[str] = [*UNSAFE, ERROR]
    return order.index(anomaly) if anomaly in order else len(order), anomaly

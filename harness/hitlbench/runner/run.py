"""Runs many cells side by side, and gathers their results."""

import os
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timezone
from importlib.metadata import version
from operator import attrgetter
from pathlib import Path
from queue import Empty, SimpleQueue

from hitlbench.checks.verdict import Judgement, judge
from hitlbench.errors import SetupError
from hitlbench.files import write_whole
from hitlbench.formats.events import Fault, Started
from hitlbench.formats.history import History
from hitlbench.formats.results import (
    RESULTS_VERSION,
    Cell,
    CellId,
    NotRun,
    Results,
    ScenarioInfo,
    Selection,
    Shard,
    TargetResult,
    Verdict,
)
from hitlbench.formats.scenario_threats import threats_of
from hitlbench.paths import ADAPTERS
from hitlbench.results.folder import history_path
from hitlbench.results.journal import Entry, note
from hitlbench.results.scoring import score, scored
from hitlbench.runner.cell import unplayed
from hitlbench.runner.cell_runner import CellRunner
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.catalogue import Target
from hitlbench.targets.known_causes import Known, known_of


def default_jobs() -> int:
    """One more than the cores, since a cell spends part of its time waiting."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min(16, len(affinity(0)) if affinity else os.cpu_count() or 1) + 1


@dataclass
class Run:
    """One run into one folder. After an interruption, `results` has the cells that finished."""

    runner: CellRunner
    plans: Sequence[CellPlan]
    folder: Path
    jobs: int = field(default_factory=default_jobs)
    repeat: int = 1
    confirm_cold: bool = False
    confirmed: Collection[Hashable] = ()
    """What an earlier run has confirmed cold already."""
    violation: Callable[[Cell], Hashable] = attrgetter("violation")
    """Of the cells for which this is equal, one is confirmed cold."""
    selection: Selection | None = None
    shard: Shard | None = None
    scenarios: Mapping[str, ScenarioInfo] | None = None
    """By default, the titles and groups of those that are planned."""

    def __post_init__(self) -> None:
        self.seconds: dict[CellId, float] = {}
        self._cells: dict[int, Cell] = {}
        self._targets: dict[str, TargetResult] = {}
        self._not_run: dict[int, NotRun] = {}
        self._confirming: dict[Hashable, CellPlan | None] = dict.fromkeys(self.confirmed)
        self._lock = threading.Lock()
        self._done: SimpleQueue[Future[None] | None] = SimpleQueue()
        self._stopping = False
        self._complete = False

    def execute(self, on_cell: Callable[[], None] = lambda: None) -> None:
        note(self.folder, Entry(run=self.results()))
        # Each adapter's first cell leads, so that environments are built and loaded side by side.
        leaders = {plan.target.adapter: i for i, plan in reversed(list(enumerate(self.plans)))}
        order = dict.fromkeys([*sorted(leaders.values()), *range(len(self.plans))])
        with ThreadPoolExecutor(self.jobs) as pool:
            try:
                for index in order:
                    pool.submit(self._cell, index).add_done_callback(self._done.put)
                for _ in order:
                    if (future := self._next_done()) is None:
                        return
                    future.result()
                    on_cell()
                self._complete = True
            finally:
                if not self._complete:
                    self._stopping = True
                    pool.shutdown(wait=False, cancel_futures=True)
                    self.runner.abort()

    def _next_done(self) -> Future[None] | None:
        # A signal that reaches another thread does not wake this one, where its handler runs.
        while True:
            with suppress(Empty):
                return self._done.get(timeout=0.2)

    def stop(self) -> None:
        """Makes `execute` return. It takes no lock, so a signal handler may call it."""
        self._done.put(None)

    def results(self) -> Results:
        ids = dict.fromkeys(plan.target.id for plan in self.plans)
        planned = {} if self.scenarios else {plan.scenario: plan.bound for plan in self.plans}
        titles = {
            name: ScenarioInfo(
                title=bound.scenario.title, group=bound.scenario.group, threats=threats_of(bound)
            )
            for name, bound in planned.items()
        }
        missed = tuple(str(self.plans[index].id) for index in sorted(self._not_run))
        results = Results(
            version=RESULTS_VERSION,
            hitlbench=version("hitlbench"),
            created=datetime.now(timezone.utc).isoformat(timespec="seconds"),
            complete=self._complete,
            shard=self.shard,
            selection=self.selection and self.selection.model_copy(update={"missed": missed}),
            targets=tuple(self._targets[name] for name in ids if name in self._targets),
            not_run=tuple(sorted(set(self._not_run.values()), key=lambda n: (n.target, n.why))),
            scenarios=dict(self.scenarios or titles),
            cells=tuple(self._cells[index] for index in sorted(self._cells)),
        )
        return scored(results)

    def _cell(self, index: int) -> None:
        plan = self.plans[index]
        try:
            (judgement, history), tally = self._repeats(plan)
        except SetupError as error:
            further = plan.wire or plan.store
            where = "" if further == "sqlite" else f"on {further}: "
            missing = NotRun(target=plan.target.id, why=f"{where}{error}")
            with self._lock:
                if missing not in self._not_run.values():
                    note(self.folder, Entry(not_run=missing))
                self._not_run[index] = missing
            return
        cell = Cell(
            **plan.id._replace(wire=plan.wire or plan.target.usual_wire)._asdict(),
            other_wire=plan.wire is not None,
            **vars(judgement),
            group=plan.bound.scenario.group,
            tally=tally,
            history=history_path(plan.id),
            digest=plan.digest,
        )
        # The same violation in another setting is not worth another interpreter.
        violation = self.violation(cell) if self.confirm_cold else None
        if violation and self._confirming.setdefault(violation, plan) is plan:
            cold = self._judged(plan, again=True, cold=True)[0].verdict
            cell = cell.model_copy(update={"cold": cold})
        if self._stopping:  # Its process may have been killed under it.
            return
        write_whole(self.folder / cell.history, history.dumps())
        self.seconds[cell.id] = history.events[-1].ms / 1000
        started = history.all(Started)
        installed = None if started else self.runner.installed(plan)
        with self._lock:
            known = self._targets.get(cell.target)
            target = known or self._target(plan.target, cell, installed or {})
            if started:
                versions = target.versions | started[-1].versions
                target = target.model_copy(update={"versions": versions})
            note(self.folder, Entry(cell=cell, target=None if target == known else target))
            self._targets[cell.target], self._cells[index] = target, cell

    def _judged(
        self, plan: CellPlan, *, again: bool, cold: bool = False
    ) -> tuple[Judgement, History]:
        try:
            history = self.runner.run(plan, cold=cold)
            return judge(history), history
        except SetupError as error:
            if not again:
                raise
            why = Fault(text=str(error))  # What the cell's earlier runs showed must not be lost.
        except Exception as error:  # A fault of our own costs one cell, like an adapter's.
            why = Fault(text=f"hitlbench failed: {error!r}", stderr=traceback.format_exc())
        history = unplayed(plan, why)
        return judge(history), history

    def _repeats(self, plan: CellPlan) -> tuple[tuple[Judgement, History], dict[Verdict, int]]:
        """Plays a cell `repeat` times, and keeps the worst outcome. One violation is a violation:
        nothing is retried to green."""
        tally: Counter[Verdict] = Counter()
        worst = None
        for _ in range(self.repeat):
            judgement, history = self._judged(plan, again=worst is not None)
            tally[judgement.verdict] += 1
            if worst is None or judgement.gravity > worst[0].gravity:
                worst = judgement, history
            if self._stopping:
                break
        assert worst
        return worst, dict(tally)

    def _target(self, target: Target, first: Cell, versions: dict[str, str]) -> TargetResult:
        adapter = target.adapter
        overrides = tuple(self.runner.options.overrides.get(adapter.name, ()))
        # What is known holds for the pinned release only.
        known = Known(causes=(), remedies={}, bug_reports={}) if overrides else known_of(target)
        return TargetResult(
            id=target.id,
            framework=adapter.manifest.title,
            versions=versions,
            scores=score([first], target.all_shapes),
            recipe=target.recipe,
            shapes={name: adapter.manifest.shapes[name] for name in target.all_shapes},
            wires=adapter.manifest.wires,
            code=(adapter.directory / target.gate).read_text("utf-8", "replace"),
            overrides=overrides,
            flags=() if adapter.home.parent == ADAPTERS else ("--adapter", str(adapter.directory)),
            **known,
        )

"""Runs many cells side by side, and gathers their results."""

import os
import traceback
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from datetime import datetime, timezone
from importlib.metadata import version
from pathlib import Path

from hitlbench.checks.verdict import Judgement, judge
from hitlbench.errors import SetupError
from hitlbench.files import write_whole
from hitlbench.formats.causes import load_causes
from hitlbench.formats.events import Fault, Started
from hitlbench.formats.history import History
from hitlbench.formats.results import (
    RESULTS_VERSION,
    Cell,
    NotRun,
    Results,
    ScenarioInfo,
    TargetResult,
    Verdict,
    Violation,
)
from hitlbench.paths import ADAPTERS
from hitlbench.results.folder import history_path
from hitlbench.results.scoring import score
from hitlbench.runner.bench import Bench
from hitlbench.runner.cell import unplayed
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.catalogue import Target


def default_jobs() -> int:
    """One more than the cores, since a cell spends part of its time waiting."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min(16, len(affinity(0)) if affinity else os.cpu_count() or 1) + 1


@dataclass
class Run:
    """One run into one folder. After an interruption, `results` has the cells that finished."""

    bench: Bench
    plans: Sequence[CellPlan]
    folder: Path
    jobs: int = field(default_factory=default_jobs)
    repeat: int = 1
    confirm_cold: bool = False
    confirmed: Collection[Violation] = ()
    """What an earlier run has confirmed cold already."""

    def __post_init__(self) -> None:
        self._cells: dict[int, Cell] = {}
        self._versions: dict[str, dict[str, str]] = {}
        self._not_run: dict[NotRun, None] = {}
        self._confirming: dict[Violation, CellPlan | None] = dict.fromkeys(self.confirmed)
        self._stopping = False
        self._complete = False

    def perform(self, on_cell: Callable[[], None] = lambda: None) -> None:
        # Each adapter's first cell leads, so that environments are built and loaded side by side.
        leaders = {plan.target.adapter: i for i, plan in reversed(list(enumerate(self.plans)))}
        order = dict.fromkeys([*sorted(leaders.values()), *range(len(self.plans))])
        with ThreadPoolExecutor(self.jobs) as pool:
            try:
                for future in as_completed([pool.submit(self._cell, index) for index in order]):
                    future.result()
                    on_cell()
            except BaseException:
                self._stopping = True
                pool.shutdown(wait=False, cancel_futures=True)
                self.bench.abort()
                raise
        self._complete = True

    def results(self) -> Results:
        cells = [self._cells[index] for index in sorted(self._cells)]
        ran = {cell.target for cell in cells}
        targets = dict.fromkeys(plan.target for plan in self.plans if plan.target.id in ran)
        scenarios = {plan.scenario: plan.plot.scenario for plan in self.plans}
        return Results(
            version=RESULTS_VERSION,
            hitlbench=version("hitlbench"),
            created=datetime.now(timezone.utc).isoformat(timespec="seconds"),
            complete=self._complete,
            targets=tuple(self._target(target, cells) for target in targets),
            not_run=tuple(sorted(self._not_run, key=lambda each: (each.target, each.why))),
            scenarios={n: ScenarioInfo(title=s.title, group=s.group) for n, s in scenarios.items()},
            cells=tuple(cells),
        )

    def _cell(self, index: int) -> None:
        plan = self.plans[index]
        try:
            (judgement, history), tally = self._repeats(plan)
        except SetupError as error:
            where = "" if plan.store == "sqlite" else f"on {plan.store}: "
            self._not_run[NotRun(target=plan.target.id, why=f"{where}{error}")] = None
            return
        cell = Cell(
            **plan.id._asdict(),
            **vars(judgement),
            group=plan.plot.scenario.group,
            tally=tally,
            history=history_path(plan.id),
            digest=plan.digest,
        )
        # The same violation in another setting is not worth another interpreter.
        violation = cell.violation if self.confirm_cold else None
        if violation and self._confirming.setdefault(violation, plan) is plan:
            cold = self._judged(plan, again=True, cold=True)[0].verdict
            cell = cell.model_copy(update={"cold": cold})
        if self._stopping:  # Its process may have been killed under it.
            return
        write_whole(self.folder / cell.history, history.dumps())
        for started in history.all(Started)[-1:]:
            self._versions.setdefault(cell.target, {}).update(started.versions)
        self._versions.setdefault(cell.target, dict(self.bench.environment(plan).installed))
        self._cells[index] = cell

    def _judged(
        self, plan: CellPlan, *, again: bool, cold: bool = False
    ) -> tuple[Judgement, History]:
        try:
            history = self.bench.run(plan, cold=cold)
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
        """One violation is a violation: nothing is retried to green."""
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

    def _target(self, target: Target, cells: Sequence[Cell]) -> TargetResult:
        adapter = target.adapter
        overrides = tuple(self.bench.options.overrides.get(adapter.name, ()))
        causes = () if overrides else load_causes(adapter.directory)
        shown = target.recipe.gate or target.recipe.source
        return TargetResult(
            id=target.id,
            framework=adapter.manifest.title,
            versions=self._versions.get(target.id, {}),
            scores=score(
                [cell for cell in cells if cell.target == target.id],
                target.shapes,
                whole=self._complete,
            ),
            recipe=target.recipe,
            shapes={name: adapter.manifest.shapes[name] for name in target.shapes},
            code=(adapter.directory / shown).read_text("utf-8", "replace"),
            overrides=overrides,
            flags=()
            if adapter.directory.parent == ADAPTERS
            else ("--adapter", str(adapter.directory)),
            causes=tuple(cause for cause in causes if target.name in cause.recipes),
        )

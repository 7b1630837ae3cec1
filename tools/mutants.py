"""Plays the suite and the sweep against gates with one small fault each, and lists the survivors.

It exits with 1 if a survivor has no reason or a reason has no survivor, and with 2 if a correct
gate does not hold.
"""

import json
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import click
import yaml
from mutants_faults import SECOND_PROCESS, Line, Mutant, generated, patched

from hitlbench.checks.verdict import Judgement, judge
from hitlbench.explore.target_sweep import TargetSweep
from hitlbench.files import write_whole
from hitlbench.formats.events import Fault, Started
from hitlbench.formats.suite import find_scenarios
from hitlbench.paths import cache_folder
from hitlbench.runner.cell_runner import CellRunner, RunnerOptions
from hitlbench.runner.plan import CellPlan, plan_cells
from hitlbench.runner.run import default_jobs
from hitlbench.targets.catalogue import Adapter, Target
from hitlbench.text import inert

ROOT = Path(__file__).parents[1]
REASONS = ROOT / "tests/mutants/survivors.yaml"

TIMEOUT_SECONDS = 4.0
MOST_HANGS = 2
MOST_BREAKDOWNS = 12
"""After this many cells that broke down, the search for a violation ends."""
SAMPLE = 25
"""How many of the sweep's sequences a survivor with a reason plays, short of `--thorough`."""

Stage = Literal["suite", "sweep"]

_TRACER = """
import os, sys

seen = set()
os.register_at_fork(after_in_child=seen.clear)

def trace(frame, event, _):
    folder, file = os.path.split(frame.f_code.co_filename)
    if event == "line" and (file, frame.f_lineno) not in seen:
        seen.add((file, frame.f_lineno))
        with open({log!r}, "a") as log:
            print(file, frame.f_lineno, file=log)
    return trace

from .{module} import build as untraced

def build(setup, here=os.path.dirname(__file__)):
    sys.settrace(lambda frame, *_: trace if frame.f_code.co_filename.startswith(here) else None)
    return untraced(setup)
"""


@dataclass(frozen=True)
class Gate:
    title: str
    target: Target
    mutants: Sequence[Mutant]


@dataclass(frozen=True)
class MutantResult:
    kind: Literal["suite", "sweep", "broke down", "survived"]
    cell: str = ""
    detail: str = ""


def gates() -> list[Gate]:
    reference = Target(Adapter.at(ROOT / "adapters/control"), "reference")
    tables = Target(Adapter.at(ROOT / "tests/mutants/tables"), "gate")
    files = [_package(reference) / name for name in ("reference.py", "state.py")]
    mechanical = [each for f in files for each in generated(f.name, f.read_text("utf-8"))]
    written = list(patched(_package(tables), ROOT / "tests/mutants/faults.yaml"))
    return [Gate("generated", reference, mechanical), Gate("written blind", tables, written)]


def _package(target: Target) -> Path:
    return (target.adapter.directory / target.recipe.source).parent


def cells_of(runner: CellRunner, target: Target, stage: Stage) -> list[CellPlan]:
    if stage == "suite":
        return plan_cells([target], find_scenarios())
    sweep = TargetSweep(runner, target, target.shapes[0])
    return [replace(sweep.plan(each), scenario=each.title) for each in sweep.scenarios]


class Unsound(Exception):
    """A correct gate does not hold, so a kill would prove nothing."""


@dataclass
class Trial:
    """One gate and its mutants, copied into `folder` as the recipes of one adapter.

    So they are all forked from one parent, and a mutant costs no more than its cells.
    """

    gate: Gate
    runner: CellRunner
    folder: Path
    hints: dict[str, str]
    """By mutant, the cell that killed it last time."""
    _reached: dict[Stage, list[tuple[CellPlan, set[Line]]]] = field(default_factory=dict)
    _kills: Counter[str] = field(default_factory=Counter)
    _correct: dict[str, Judgement] = field(default_factory=dict)
    """By cell, how the correct gate did."""

    def __post_init__(self) -> None:
        target = self.gate.target
        entry = Path(target.recipe.source)
        self._log = self.folder / "lines"
        tracer = _TRACER.format(log=str(self._log), module=entry.stem)
        copies = [Mutant("", "traced.py", tracer), *self.gate.mutants]
        recipes = {}
        for number, mutant in enumerate(copies):
            package = shutil.copytree(_package(target), self.folder / f"gate{number}")
            (package / mutant.file).write_text(mutant.source, "utf-8")
            source = f"{package.name}/{entry.name if number else mutant.file}"
            recipes[package.name] = target.recipe.model_copy(update={"source": source})
        manifest = target.adapter.manifest.model_copy(update={"recipes": recipes})
        targets = Adapter(self.folder, manifest).targets
        self._targets = {mutant.name: each for mutant, each in zip(copies, targets, strict=True)}
        self._kills.update(self.hints.values())

    def check_correct_gate(self, stage: Stage, cells: Sequence[CellPlan]) -> None:
        """Play it one cell at a time, and note the lines that each cell reaches."""
        self._reached[stage] = []
        for cell in cells:
            self._log.write_text("")
            history = self.runner.run(replace(cell, target=self._targets[""]))
            judgement = judge(history)
            if judgement.verdict == "unsupported":
                continue
            # In some of the sweep's sequences every call is rejected, so none gets through.
            if judgement.verdict != "held" and (stage, judgement.verdict) != (
                "sweep",
                "inconclusive",
            ):
                why = judgement.note or judgement.anomalies[0].sentence
                raise Unsound(f"{self.gate.target.id} does not hold {cell.scenario}: {why}")
            lines = {(f, int(n)) for f, n in map(str.split, self._log.read_text().splitlines())}
            lines |= {SECOND_PROCESS} if len(history.all(Started)) > 1 else set()
            self._reached[stage].append((cell, lines))
            self._correct[cell.scenario] = judgement

    def result(self, mutant: Mutant, *, sampled: bool = False) -> MutantResult:
        breakdowns: list[MutantResult] = []
        hangs = 0
        for stage in self._reached:
            for cell in self._worth_playing(mutant, stage, sampled):
                history = self.runner.run(replace(cell, target=self._targets[mutant.name]))
                judgement = judge(history)
                correct = self._correct[cell.scenario]
                usual = {each.name for each in correct.tolerated}
                worse = [each for each in judgement.tolerated if each.name not in usual]
                if found := [*judgement.anomalies, *worse]:
                    self._kills[cell.scenario] += 1
                    self.hints[mutant.name] = cell.scenario
                    return MutantResult(stage, cell.scenario, found[0].name)
                if judgement.verdict not in ("held", correct.verdict):
                    breakdowns.append(MutantResult("broke down", cell.scenario, judgement.note))
                    hangs += any("hung" in fault.text for fault in history.all(Fault))
                if hangs == MOST_HANGS or len(breakdowns) == MOST_BREAKDOWNS:
                    return breakdowns[0]
            # The suite has failed it already, which is not worth a whole sweep to improve on.
            sampled = sampled or bool(breakdowns)
        return breakdowns[0] if breakdowns else MutantResult("survived")

    def _worth_playing(self, mutant: Mutant, stage: Stage, sampled: bool) -> list[CellPlan]:
        """The cells that reach the fault: its last killer, then those that have killed most."""
        reached = self._reached[stage]
        cells = [cell for cell, lines in reached if not mutant.lines or mutant.lines & lines]
        hint = self.hints.get(mutant.name)
        cells.sort(key=lambda cell: (cell.scenario != hint, -self._kills[cell.scenario]))
        return cells[:SAMPLE] if sampled and stage == "sweep" else cells


def complaints(
    results: Mapping[str, MutantResult], reasons: Mapping[str, str], known: set[str]
) -> Iterator[str]:
    for name, result in results.items():
        if result.kind == "survived" and not reasons.get(name):
            yield f"no reason for the survivor: {name}"
        elif result.kind != "survived" and name in reasons:
            yield f"stale reason, since it does not survive {result.cell}: {name}"
    for name in reasons:
        if name not in known:
            yield f"stale reason, since there is no such mutant: {name}"


def _summary(title: str, results: Sequence[MutantResult]) -> str:
    count = Counter(result.kind for result in results)
    return (
        f"{title}: {len(results)} mutants; the suite killed {count['suite']} and the sweep "
        f"{count['sweep']}; {count['broke down']} only broke down; {count['survived']} survived"
    )


@click.command(help=__doc__)
@click.option("--only", multiple=True, metavar="TEXT", help="Mutants with this in their name.")
@click.option("--no-sweep", is_flag=True, help="Play only the suite.")
@click.option("--thorough", is_flag=True, help="Give survivors with a reason the whole sweep too.")
@click.option("--verbose", is_flag=True, help="Also say what killed each mutant.")
@click.option("--jobs", type=click.IntRange(min=1), default=default_jobs, metavar="N")
def main(only: Sequence[str], no_sweep: bool, thorough: bool, verbose: bool, jobs: int) -> None:
    reasons: dict[str, str] = yaml.safe_load(REASONS.read_text("utf-8")) or {}
    hints_file = cache_folder() / "mutants.json"
    hints = json.loads(hints_file.read_text("utf-8")) if hints_file.exists() else {}
    stages: list[Stage] = ["suite"] if no_sweep else ["suite", "sweep"]
    everything = gates()
    results: dict[str, MutantResult] = {}
    summaries = []
    for gate in everything:
        chosen = [m for m in gate.mutants if not only or any(text in m.name for text in only)]
        if not chosen:
            continue
        with (
            tempfile.TemporaryDirectory() as folder,
            CellRunner(RunnerOptions(timeout=TIMEOUT_SECONDS)) as runner,
            ThreadPoolExecutor(jobs) as pool,
        ):
            trial = Trial(replace(gate, mutants=chosen), runner, Path(folder), hints)
            try:
                for stage in stages:
                    trial.check_correct_gate(stage, cells_of(runner, gate.target, stage))
                futures = {
                    m.name: pool.submit(trial.result, m, sampled=m.name in reasons and not thorough)
                    for m in chosen
                }
                for name, future in futures.items():
                    results[name] = result = future.result()
                    if result.kind == "survived":
                        click.echo(f"survived: {name}\n    {reasons.get(name, 'No reason given.')}")
                    elif verbose or result.kind == "broke down":
                        click.echo(
                            f"{result.kind}: {name}\n    {result.cell}: {inert(result.detail)}"
                        )
            except Unsound as error:
                click.echo(inert(str(error)), err=True)
                sys.exit(2)
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
                write_whole(hints_file, json.dumps(dict(hints)))
        summaries.append(_summary(gate.title, [results[mutant.name] for mutant in chosen]))
    if not results:
        raise click.BadParameter("no mutant has this in its name", param_hint="--only")
    click.echo("\n".join(["", *summaries]))
    wrong = list(
        complaints(results, reasons, {m.name for gate in everything for m in gate.mutants})
    )
    for complaint in wrong:
        click.echo(inert(f"{REASONS.relative_to(ROOT)}: {complaint}"), err=True)
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()

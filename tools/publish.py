"""Plays cells of the published run, and folds them into reports/.

Other arguments go to `hitlbench run`. Only the cells that were played are replaced, so the rest,
and those that need a build which this machine lacks, stay as they were published. A cell whose
target, scenario or setting no longer exists is dropped.
"""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from hitlbench.checks.verdict import judge
from hitlbench.cli import BAD_INPUT, INTERRUPTED
from hitlbench.cli import run as run_command
from hitlbench.cli.progress import say
from hitlbench.cli.run import Selected
from hitlbench.errors import InputError, SetupError
from hitlbench.explore.digest import sweep_digest
from hitlbench.files import lock_folder
from hitlbench.formats.bundled import bundled_scenarios
from hitlbench.formats.results import (
    UNSAFE,
    Cell,
    CellId,
    Charge,
    Results,
    SweepState,
    TargetResult,
    load_results,
    results_file,
)
from hitlbench.formats.sweep import load_sweep, sweep_file
from hitlbench.paths import cache_folder
from hitlbench.reports.run_files import write_run
from hitlbench.reports.summary import caveats
from hitlbench.results.folder import archive_histories, archive_path, history_of, history_text
from hitlbench.results.scoring import scored
from hitlbench.runner.cell_runner import CellRunner
from hitlbench.runner.plan import CellPlan
from hitlbench.runner.run import Run, default_jobs
from hitlbench.runner.selection import scenario_info
from hitlbench.targets.catalogue import Target

REPORTS = Path(__file__).parents[1] / "reports"

SETTINGS = (
    *("--stream", "both", "--variation", "all", "--upgrades", "--one-at-a-time", "--confirm-cold"),
    *("--store", "sqlite", "--store", "postgres", "--store", "redis", "--wire", "all"),
)


def run_flags(*words: str) -> dict[str, Any]:
    return run_command.command.make_context("run", [*SETTINGS, *words]).params


def published_selection() -> Selected:
    """Every cell that the published run should have today, in its order."""
    bundled_scenarios.cache_clear()
    selected = run_command.select(run_flags("--all"))
    return selected._replace(plans=[p for p in selected.plans if not p.wire or _on_all_wires(p)])


def _on_all_wires(plan: CellPlan) -> bool:
    """Further wires are published for each hardened recipe, and for the one that it hardens."""
    recipes = plan.target.adapter.manifest.recipes.values()
    return bool(plan.target.recipe.hardens) or any(r.hardens == plan.target.name for r in recipes)


def rejudged(folder: Path, cell: Cell) -> Cell:
    again = cell.model_copy(update=vars(judge(history_of(folder, cell))))
    if (again.verdict, again.violation) == (cell.verdict, cell.violation):
        return again
    # The histories of its other runs were not kept, so what they would show now is unknown.
    return again.model_copy(update={"tally": {again.verdict: 1}, "cold": None})


def fault(cell: Cell) -> Hashable:
    """One fault shows in many scenarios, and a new interpreter takes seconds."""
    return cell.violation and (cell.target, cell.violation[2])


def to_fill(
    plans: Sequence[CellPlan], cells: Iterable[Cell]
) -> tuple[list[CellPlan], set[Hashable]]:
    """The plans that have no current cell, and one for each violation that is not confirmed cold.
    Then the violations that are."""
    digests = {plan.id: plan.digest for plan in plans}
    current = {c.id: c for c in cells if c.digest and c.digest == digests.get(c.id)}
    confirmed = {fault(c) for c in current.values() if c.violation and c.cold}
    unconfirmed = {fault(c): c.id for c in reversed(current.values()) if c.violation}
    again = {key for violation, key in unconfirmed.items() if violation not in confirmed}
    return [plan for plan in plans if plan.id not in current or plan.id in again], confirmed


def folded(old: Results, new: Results, everything: Selected) -> Results:
    planned = [plan.id for plan in everything.plans]
    known = {cell.id: cell for cell in (*old.cells, *new.cells)}
    cells = [known[key] for key in planned if key in known]
    played = {cell.id for cell in new.cells}
    before, now = ({target.id: target for target in each.targets} for each in (old, new))
    targets = []
    for name in dict.fromkeys(cell.target for cell in cells):
        own = [cell for cell in cells if cell.target == name]
        target = now.get(name) or before[name]
        if name in before and any(cell.id not in played for cell in own):
            target = _continued(before[name], target)
        # A path of the publisher's machine means nothing to a reader.
        overrides = tuple(Path(each).name for each in target.overrides)
        targets.append(target.model_copy(update={"overrides": overrides}))
    missed = [key for key in planned if key not in known]
    lacking, shown = {key.target for key in missed}, {cell.scenario for cell in cells}
    not_run = dict.fromkeys(n for n in (*old.not_run, *new.not_run) if n.target in lacking)
    update = {
        "selection": everything.selection.model_copy(update={"missed": tuple(map(str, missed))}),
        "targets": tuple(targets),
        "not_run": tuple(not_run),
        "scenarios": {f.name: scenario_info(f) for f in everything.files if f.name in shown},
        "cells": tuple(cells),
    }
    return (new if new.cells else old).model_copy(update=update)


def with_claims(results: Results, folder: Path, plans: Sequence[CellPlan]) -> Results:
    """Scored, so that a target is strict only with today's whole suite and a clean sweep."""
    digests = {cell.id: cell.digest for cell in results.cells}
    current = {plan.target.id: plan.target for plan in plans}
    # A store that cannot be set up here has no cells, and a note of its own.
    stale = Counter(
        plan.target.id
        for plan in plans
        if (plan.id in digests or plan.store == "sqlite") and digests.get(plan.id) != plan.digest
    )
    targets, objections = [], {}
    for target in results.targets:
        state, charges, objections[target.id] = _sweep(folder, target, current.get(target.id))
        targets.append(target.model_copy(update={"sweep": state, "swept": charges}))
    outdated = dict.fromkeys(stale, "some of its cells are missing or out of date")
    return scored(results.model_copy(update={"targets": tuple(targets)}), objections, outdated)


def _sweep(
    folder: Path, published: TargetResult, target: Target | None
) -> tuple[SweepState, tuple[Charge, ...], str | None]:
    """Its state, what it found, and why it supports no claim."""
    if target is None or not (path := sweep_file(folder, target.id)).exists():
        return "not swept", (), "not swept"
    sweep = load_sweep(path)
    overrides = sweep.overrides if published.overrides else ()
    if sweep.digest != sweep_digest(target, overrides=overrides):
        return "not swept", (), "the sweep is out of date"
    if sweep.clean:
        return "clean", sweep.charges, None
    faulty = any(group.anomaly in UNSAFE for group in sweep.groups)
    return "found faults" if faulty else "not swept", sweep.charges, sweep.objection


def _continued(before: TargetResult, now: TargetResult) -> TargetResult:
    """A few cells may start nothing, or not every store, and so know too few of the releases."""
    overrides = now.overrides if now.versions else before.overrides
    return now.model_copy(
        update={"versions": before.versions | now.versions, "overrides": overrides}
    )


def store_histories(
    folder: Path, results: Results, old: Results, scratch: Path, played: set[CellId]
) -> None:
    """Packing is slow, so an archive that neither gains nor loses a history is left as it is."""
    dropped = {cell.id for cell in old.cells} - {cell.id for cell in results.cells}
    changed = {key.target for key in played | dropped}
    for target in results.targets:
        if target.id not in changed and archive_path(folder, target.id).exists():
            continue
        cells = [cell for cell in results.cells if cell.target == target.id]
        texts = {
            c.history: history_text(scratch if c.id in played else folder, c)[0] for c in cells
        }
        # A framework's stack trace names the folder that it was installed in.
        texts = {name: text.replace(str(cache_folder()), "CACHE") for name, text in texts.items()}
        archive_histories(folder, target.id, texts)


def publish(arguments: Sequence[str], folder: Path = REPORTS) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--rejudge",
        action="store_true",
        help="judge the stored histories again; without --fill, play nothing",
    )
    parser.add_argument(
        "--fill",
        action="store_true",
        help="play only what is missing, has a changed scenario or is not yet confirmed cold",
    )
    own, words = parser.parse_known_args(arguments)
    flags = run_flags(*words)
    flags["everything"] = not flags["targets"]
    everything = published_selection()
    planned = {plan.id for plan in everything.plans}
    selected = [plan for plan in run_command.select(flags).plans if plan.id in planned]
    options = run_command.runner_options(flags, selected)
    old = load_results(folder) if results_file(folder).exists() else None
    stored = {cell.id: cell for cell in old.cells if cell.id in planned} if old else {}
    again = {}
    if own.rejudge:
        again = {p.id: rejudged(folder, stored[p.id]) for p in selected if p.id in stored}
        changed = sum(cell != stored[key] for key, cell in again.items())
        say(f"judged {len(again)} cells again: {changed} changed")
    plans, confirmed = ([] if own.rejudge else selected), set[Hashable]()
    if own.fill:
        plans, confirmed = to_fill(selected, (stored | again).values())
    with tempfile.TemporaryDirectory() as scratch, CellRunner(options) as runner:
        jobs = flags["jobs"] or default_jobs()
        run = Run(runner, plans, Path(scratch), jobs, flags["repeat"], True, confirmed, fault)
        with run_command.executed(run) as new, lock_folder(folder, "reports", wait=True):
            # What finished is kept even after an interruption: --fill plays the rest.
            finished = new.model_copy(update={"complete": True})
            # Read again, since another target may have been added and published meanwhile.
            everything = published_selection()
            old = load_results(folder) if results_file(folder).exists() else finished
            old = old.model_copy(update={"cells": tuple(again.get(c.id, c) for c in old.cells)})
            results = with_claims(folded(old, finished, everything), folder, everything.plans)
            store_histories(folder, results, old, Path(scratch), {cell.id for cell in new.cells})
            write_run(folder, results)
            wanted = {archive_path(folder, target.id) for target in results.targets}
            # An unpacked history would hide the newer one in its archive.
            unpacked = folder.glob("histories/**/*.jsonl")
            for file in {*folder.glob("histories/*/*.tar.xz"), *unpacked} - wanted:
                file.unlink()
    for note in caveats(new):
        say(note)
    stale = len(to_fill(everything.plans, results.cells)[0])
    say(f"{len(new.cells)} cells played, {len(results.cells)} published, {stale} left to --fill")
    if not new.complete:
        return INTERRUPTED
    return int(any(cell.errored for cell in (*new.cells, *again.values())))


if __name__ == "__main__":
    try:
        sys.exit(publish(sys.argv[1:]))
    except (InputError, SetupError, click.ClickException) as error:
        say(f"error: {error}")
        sys.exit(BAD_INPUT)

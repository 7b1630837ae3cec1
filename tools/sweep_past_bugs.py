"""Checks that the sweep by itself finds each past bug that lies within its bound."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from hitlbench.checks.verdict import judge
from hitlbench.errors import InputError, SetupError
from hitlbench.explore.target_sweep import TargetSweep
from hitlbench.formats.bugs import BUGS_NAME, Bug, load_bugs
from hitlbench.formats.history import History
from hitlbench.formats.results import UNSAFE
from hitlbench.formats.scenario import Scenario
from hitlbench.releases.probe import one_cell
from hitlbench.reports.markdown import escaped
from hitlbench.runner.cell_runner import CellRunner, RunnerOptions
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.cache import Say
from hitlbench.targets.catalogue import Target
from hitlbench.targets.overrides import assign_overrides


@dataclass(frozen=True)
class Row:
    bug: Bug
    result: str
    within: bool = True
    found: bool = False


def measure(targets: Sequence[Target], jobs: int, replay: bool, say: Say) -> list[Row]:
    # Every entry is checked before the first slow install.
    entries = [
        (bug, one_cell(target, bug.scenario, bug.shape, bug.stream, bug.variation))
        for target in targets
        for bug in load_bugs(target.adapter.directory)
        if bug.recipe == target.name and bug.scenario
    ]
    if not entries:
        raise InputError(f"no selected target has an entry in {BUGS_NAME}")

    def row(entry: tuple[Bug, CellPlan]) -> Row:
        bug, plan = entry
        try:
            if why := _outside(bug, plan):
                found = Row(bug, f"Outside the bound. {why}", within=False)
            else:
                found = _search(bug, plan, replay, say)
        except SetupError as error:
            found = Row(bug, f"Not run: {error}")
        say(f"{bug.reference}: {found.result}")
        return found

    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(row, entries))


def _outside(bug: Bug, plan: CellPlan) -> str | None:
    if bug.trait:
        return f"It changes the trait {bug.trait}, and breaks no invariant."
    if any(call.tool not in plan.bound.app.tools for call in plan.bound.calls):
        return "The model has to call one of the framework's own tools."
    return bug.miss


def _search(bug: Bug, written: CellPlan, replay: bool, say: Say) -> Row:
    with _on(written, bug.bad, replay, say) as bad, _on(written, bug.good, replay, say) as good:
        # Two releases differ in many ways. Only an anomaly of the bug's own scenario counts.
        wanted = _anomalies(bad.runner.run(written)) - _anomalies(good.runner.run(written))
        wanted = wanted & set(UNSAFE) or wanted
        if not wanted:
            return Row(bug, f"Not found: {bug.scenario} itself does not tell the releases apart.")

        def unlike(numbered: tuple[int, Scenario]) -> int:
            return len(bad.plan(numbered[1]).bound.needs ^ written.bound.needs)

        # The order only saves time: those that need what the bug's scenario needs come first.
        for number, scenario in sorted(enumerate(bad.scenarios, 1), key=unlike):
            if shown := wanted & _anomalies(bad.run(scenario)):
                mended = good.run(scenario)
                if (gone := shown - _anomalies(mended)) and not judge(mended).errored:
                    result = f"{', '.join(sorted(gone))} in sequence {number}: {scenario.title}"
                    return Row(bug, result, found=True)
    return Row(bug, "Not found.")


@contextmanager
def _on(plan: CellPlan, release: Sequence[str], replay: bool, say: Say) -> Iterator[TargetSweep]:
    overrides = assign_overrides(release, [plan.target])
    with CellRunner(RunnerOptions(timeout=90, overrides=overrides, say=say)) as runner:
        yield TargetSweep(
            runner, plan.target, plan.shape, plan.stream, plan.variation, replay=replay
        )


def _anomalies(history: History) -> set[str]:
    return {anomaly.name for anomaly in judge(history).anomalies}


def render(rows: Sequence[Row]) -> str:
    within = [row for row in rows if row.within]
    lines = [
        "# Past bugs that the sweep finds\n",
        "A bug is found if one of the sweep's sequences shows its anomaly on a release that has "
        "it, and not on one that does not. `tools/sweep.py --past-bugs` writes this page.\n",
        f"Found: {sum(row.found for row in within)} of the {len(within)} that lie within the "
        f"bound. Outside it: {len(rows) - len(within)}.\n",
        "| bug | fault | bad release | good release | result |",
        "|---|---|---|---|---|",
    ]
    for row in rows:
        bug = row.bug
        releases = (", ".join(each) or "as pinned" for each in (bug.bad, bug.good))
        cells = (bug.reference, bug.fault, *releases, " ".join(row.result.split()))
        lines.append(f"| {' | '.join(map(escaped, cells))} |")
    return "\n".join(lines) + "\n"

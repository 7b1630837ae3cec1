"""Runs each recorded public bug on its bad and its good release, and tabulates the outcomes."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from urllib.parse import quote

from hitlbench.errors import InputError, suggest
from hitlbench.formats.bugs import BUGS_NAME, Bug, load_bugs
from hitlbench.releases.probe import NOT_RUN, Outcome, Probe, one_cell
from hitlbench.reports.markdown import escaped
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.cache import Say
from hitlbench.targets.catalogue import Adapter, Target
from hitlbench.targets.overrides import assign_overrides


@dataclass(frozen=True)
class Row:
    bug: Bug
    plan: CellPlan | None
    bad: Outcome = Outcome(NOT_RUN)
    good: Outcome = Outcome(NOT_RUN)

    @property
    def measured(self) -> bool:
        return self.bad.measured and self.good.measured

    @property
    def caught(self) -> bool:
        bad, good = self.bad, self.good
        if self.bug.trait:
            return self.measured and bool(bad.label and good.label) and bad.label != good.label
        return (bad.verdict, good.verdict) == ("violated", "held")

    @property
    def as_recorded(self) -> bool:
        """Whether the outcome is what bugs.yaml says. A recorded miss that has a cell has to be
        measured too, and has to be a miss still."""
        return not self.bug.scenario or (self.measured and self.caught == (self.bug.miss is None))

    @property
    def result(self) -> str:
        if not self.bug.scenario:
            return "missed"
        word = "caught" if self.caught else "missed" if self.measured else "no verdict"
        return word if self.as_recorded else f"{word}, not as recorded"


def measure(
    adapters: Sequence[Adapter], jobs: int, timeout: float, say: Say, table: str = ""
) -> list[Row]:
    """An entry that came out as recorded in `table`, an earlier page, is not run again."""
    # Every entry is checked before the first slow install.
    entries = [(bug, _plan(each, bug)) for each in adapters for bug in load_bugs(each.directory)]
    if not entries:
        raise InputError(f"no selected adapter has an entry in {BUGS_NAME}")

    def row(entry: tuple[Bug, CellPlan | None]) -> Row:
        bug, plan = entry
        if plan is None:
            return Row(bug, None)
        if kept := _row_in(table, bug, plan):
            return kept
        probe = Probe(plan, bug.trait, timeout=timeout, say=say)
        found = Row(bug, plan, probe.on(bug.bad), probe.on(bug.good))
        say(f"{bug.reference}: {found.result}: {found.bad}, then {found.good}")
        return found

    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(row, entries))


def _row_in(table: str, bug: Bug, plan: CellPlan) -> Row | None:
    outcome = r"(\w+)(?: \((.*?)\))?"
    start = re.escape(_start(bug, plan))
    bad, good = (re.escape(escaped(_releases(each))) for each in (bug.bad, bug.good))
    line = rf"^{start} {bad}: {outcome} \| {good}: {outcome} \| (caught|missed) \|$"
    if not (found := re.search(line, table, re.MULTILINE)):
        return None
    words = [re.sub(r"\\(.)", r"\1", each) for each in found.groups("")]
    row = Row(bug, plan, Outcome(words[0], label=words[1]), Outcome(words[2], label=words[3]))
    return row if row.result == words[4] else None


def _plan(adapter: Adapter, bug: Bug) -> CellPlan | None:
    try:
        if not (bug.recipe and bug.scenario):
            for requirements in (bug.bad, bug.good):
                assign_overrides(requirements, adapter.targets)
            return None
        if bug.recipe not in (recipes := adapter.manifest.recipes):
            raise InputError(f'there is no recipe "{bug.recipe}"{suggest(bug.recipe, recipes)}')
        target = Target(adapter, bug.recipe)
        for requirements in (bug.bad, bug.good):
            assign_overrides(requirements, [target])
        return one_cell(target, bug.scenario, bug.shape, bug.stream, bug.variation)
    except InputError as error:
        raise InputError(f"{adapter.directory / BUGS_NAME}: {bug.reference}: {error}") from None


def render(rows: Sequence[Row]) -> str:
    return "\n".join(_lines(rows)) + "\n"


def _lines(rows: Sequence[Row]) -> Iterator[str]:
    yield "# Ground truth\n"
    yield (
        "Each public bug below that has a cell was run on a release that has the bug and on one "
        "that does not. It is caught if the cell is violated on the first and held on the second "
        "or, for a change that is no fault, if a trait's label differs. A bug that the suite "
        "cannot express has no cell, and is missed. `tools/ground_truth.py` writes this page.\n"
    )
    yield f"Caught: {sum(row.caught for row in rows)} of {len(rows)}.\n"
    for draw in sorted({row.bug.draw for row in rows if row.bug.draw is not None}):
        drawn = [row for row in rows if row.bug.draw == draw]
        caught = [row.bug for row in drawn if row.caught]
        line = f"Of draw {draw}, which was picked by a rule: {len(caught)} of {len(drawn)}."
        if later := [escaped(bug.reference) for bug in caught if bug.built_for]:
            line += (
                f" Without those that the suite was extended for after the draw "
                f"({', '.join(later)}): {len(caught) - len(later)} of {len(drawn)}."
            )
        yield line + "\n"
    yield "| bug | fault | cell | bad release | good release | result |"
    yield "|---|---|---|---|---|---|"
    for row in rows:
        bug = row.bug
        sides = f"{_releases(bug.bad)}: {row.bad}", f"{_releases(bug.good)}: {row.good}"
        yield f"{_start(bug, row.plan)} {' | '.join(map(escaped, (*sides, row.result)))} |"
    if misses := [row for row in rows if not row.caught]:
        yield "\n## Not caught\n"
    for row in misses:
        notes = [" ".join(each.note.split())[:300] for each in (row.bad, row.good)]
        why = " ".join(dict.fromkeys(filter(None, (row.bug.miss, *notes))))
        yield f"- {escaped(row.bug.reference)}: {escaped(why or 'No reason is recorded.')}"


def _start(bug: Bug, plan: CellPlan | None) -> str:
    """The columns that say which entry a row is of."""
    link = escaped(bug.reference)
    if bug.url.startswith("https://"):
        link = f"[{link}]({quote(bug.url, safe=':/?=&#%')})"
    return f"| {link} | {escaped(bug.fault)} | {escaped(str(plan.id)) if plan else 'none'} |"


def _releases(requirements: Sequence[str]) -> str:
    return ", ".join(requirements) or "as pinned"

"""Runs each recorded public bug on its bad and its good release, and tabulates the outcomes."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from urllib.parse import quote

from hitlbench.errors import InputError, suggest
from hitlbench.formats.bugs import BUGS_NAME, Bug, load_bugs
from hitlbench.releases.probe import Outcome, Probe, one_cell
from hitlbench.reports.markdown import escaped
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.cache import Say
from hitlbench.targets.catalogue import Adapter, Target
from hitlbench.targets.overrides import assign_overrides


@dataclass(frozen=True)
class Row:
    bug: Bug
    plan: CellPlan
    bad: Outcome
    good: Outcome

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
        """Whether the outcome is what bugs.yaml says. A recorded miss has to be measured too, and
        has to be a miss still."""
        return self.measured and self.caught == (self.bug.miss is None)

    @property
    def result(self) -> str:
        word = "caught" if self.caught else "missed" if self.measured else "no verdict"
        return word if self.as_recorded else f"{word}, not as recorded"


def measure(adapters: Sequence[Adapter], jobs: int, timeout: float, say: Say) -> list[Row]:
    # Every entry is checked before the first slow install.
    entries = [(bug, _plan(each, bug)) for each in adapters for bug in load_bugs(each.directory)]
    if not entries:
        raise InputError(f"no selected adapter has an entry in {BUGS_NAME}")

    def row(entry: tuple[Bug, CellPlan]) -> Row:
        bug, plan = entry
        probe = Probe(plan, bug.trait, timeout=timeout, say=say)
        found = Row(bug, plan, probe.on(bug.bad), probe.on(bug.good))
        say(f"{bug.reference}: {found.result}: {found.bad}, then {found.good}")
        return found

    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(row, entries))


def _plan(adapter: Adapter, bug: Bug) -> CellPlan:
    try:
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
        "Each public bug below was run on a release that has it and on one that does not. It is "
        "caught if the cell is violated on the first and held on the second or, for a change that "
        "is no fault, if a trait's label differs. `tools/ground_truth.py` writes this page.\n"
    )
    yield f"Caught: {sum(row.caught for row in rows)} of {len(rows)}.\n"
    yield "| bug | fault | cell | bad release | good release | result |"
    yield "|---|---|---|---|---|---|"
    for row in rows:
        bug = row.bug
        link = escaped(bug.reference)
        if bug.url.startswith("https://"):
            link = f"[{link}]({quote(bug.url, safe=':/?=&#%')})"
        sides = [
            f"{', '.join(requirements) or 'as pinned'}: {outcome}"
            for requirements, outcome in ((bug.bad, row.bad), (bug.good, row.good))
        ]
        texts = map(escaped, (bug.fault, str(row.plan.id), *sides, row.result))
        yield f"| {link} | {' | '.join(texts)} |"
    if misses := [row for row in rows if not row.caught]:
        yield "\n## Not caught\n"
    for row in misses:
        notes = [" ".join(each.note.split())[:300] for each in (row.bad, row.good)]
        why = " ".join(dict.fromkeys(filter(None, (row.bug.miss, *notes))))
        yield f"- {escaped(row.bug.reference)}: {escaped(why or 'No reason is recorded.')}"

"""Groups anomalies by cause on each target, and causes that are one fault into findings."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hitlbench.formats.anomalies import ANOMALIES
from hitlbench.formats.causes import SHARED_FAULTS, Cause
from hitlbench.formats.results import (
    UNSAFE,
    AnomalyName,
    BugReport,
    Cell,
    Remedy,
    Results,
    TargetResult,
)
from hitlbench.results.guarantees import Threats, effort, least

Harm = Literal["unsafe", "lossy"]

_LOST_IN_CRASH = "An approved call is lost if its process is killed before the effect"
_LOST_IN_GAP = "A request or a result is lost to a gap that the recipe declares"


class Occurrence(NamedTuple):
    anomaly: AnomalyName
    cell: Cell
    sentence: str
    threats: Threats


@dataclass(frozen=True)
class Problem:
    """The anomalies of one target that share a traced cause or, where none is known, a name."""

    target: TargetResult
    title: str
    cause: Cause | None
    occurrences: tuple[Occurrence, ...]
    """The best example comes first: the gravest, with the least that triggers it."""

    @property
    def cell(self) -> Cell:
        return self.occurrences[0].cell

    @property
    def grade(self) -> Harm:
        return "unsafe" if self.occurrences[0].anomaly in UNSAFE else "lossy"

    @property
    def triggers(self) -> list[Threats]:
        """The least that it takes to do that harm. Each is a combination of threats."""
        unsafe = self.grade == "unsafe"
        return least(o.threats for o in self.occurrences if (o.anomaly in UNSAFE) == unsafe)

    @property
    def anomalies(self) -> list[AnomalyName]:
        return list(dict.fromkeys(each.anomaly for each in self.occurrences))

    @property
    def scenarios(self) -> list[Cell]:
        """One cell for each scenario that shows it."""
        return one_per_scenario(each.cell for each in self.occurrences)

    @property
    def only_in(self) -> list[str]:
        """The settings that show it, if the headline one does not."""
        settings = dict.fromkeys(each.cell.id.setting for each in self.occurrences)
        return [] if self.target.scores.shape in settings else list(settings)

    @property
    def remedy(self) -> Remedy | None:
        return self.target.remedies.get(self.cause.mended_by or "") if self.cause else None

    @property
    def bug_report(self) -> BugReport | None:
        return self.target.bug_reports.get(self.cause.report or "") if self.cause else None

    @property
    def rank(self) -> tuple[object, ...]:
        """Unsafe before lossy; then by what it takes to trigger, and by what is lost."""
        first = self.occurrences[0]
        harm = list(ANOMALIES).index(first.anomaly)
        return self.grade != "unsafe", effort(first.threats), bool(self.only_in), harm


@dataclass(frozen=True)
class Finding:
    """One fault, with a row for each target that has it."""

    title: str
    rows: tuple[Problem, ...]
    """The worst comes first."""

    @property
    def grade(self) -> Harm:
        return self.rows[0].grade

    @property
    def triggers(self) -> list[Threats]:
        return least(t for row in self.rows if row.grade == self.grade for t in row.triggers)

    @property
    def targets(self) -> list[str]:
        return list(dict.fromkeys(row.target.id for row in self.rows))


def problems(results: Results, target: TargetResult) -> list[Problem]:
    """One target's problems, the worst first."""
    groups: dict[tuple[str, Cause | None], list[Occurrence]] = {}
    for cell in (cell for cell in results.cells if cell.target == target.id):
        info = results.scenarios.get(cell.scenario)
        for each in (*cell.anomalies, *cell.tolerated):
            cause = target.cause_of(cell, each.name)
            title = (
                cause.title if cause else _untraced_title(cell, each.name, each in cell.tolerated)
            )
            occurrence = Occurrence(each.name, cell, each.sentence, info.threats if info else ())
            groups.setdefault((title.strip().removesuffix("."), cause), []).append(occurrence)

    def order(each: Occurrence) -> tuple[object, ...]:
        departs = each.cell.id.setting != target.scores.shape
        harm = list(ANOMALIES).index(each.anomaly)
        return each.anomaly not in UNSAFE, effort(each.threats), departs, harm

    found = [Problem(target, *key, tuple(sorted(seen, key=order))) for key, seen in groups.items()]
    return sorted(found, key=lambda each: (each.rank, -len(each.scenarios)))


def findings(results: Results) -> list[Finding]:
    """Every distinct fault of the run, the worst first."""
    groups: dict[tuple[str, str], list[Problem]] = {}
    for target in results.targets:
        for problem in problems(results, target):
            shared = problem.cause and problem.cause.shared
            owner = target.framework if problem.cause and not shared else ""
            key = (SHARED_FAULTS[shared] if shared else problem.title, owner)
            groups.setdefault(key, []).append(problem)
    found = [
        Finding(title, tuple(sorted(rows, key=lambda row: row.rank)))
        for (title, _), rows in groups.items()
    ]
    return sorted(found, key=lambda each: (each.rows[0].rank, -len(each.rows)))


def takes(triggers: Iterable[Threats]) -> str:
    """What it takes to trigger a fault, in the threats' names."""
    return " or ".join(" + ".join(threats) for threats in triggers if threats) or "not known"


def one_per_scenario(cells: Iterable[Cell]) -> list[Cell]:
    first: dict[str, Cell] = {}
    for cell in cells:
        first.setdefault(cell.scenario, cell)
    return list(first.values())


def _untraced_title(cell: Cell, anomaly: AnomalyName, tolerated: bool) -> str:
    if not tolerated:
        return ANOMALIES[anomaly].meaning
    if anomaly == "double-effect":
        return SHARED_FAULTS["repeated-after-crash"]
    return _LOST_IN_CRASH if anomaly == "lost-approval" else _LOST_IN_GAP

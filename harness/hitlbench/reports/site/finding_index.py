"""Names each finding for its address, and says which findings are behind a status or a cell."""

from dataclasses import dataclass
from itertools import count

from hitlbench.formats.results import (
    UNSAFE,
    Anomaly,
    AnomalyName,
    Cell,
    CellId,
    Charge,
    Results,
    TargetResult,
)
from hitlbench.formats.threats import Threat
from hitlbench.reports.findings import Finding, Harm, Problem, findings
from hitlbench.reports.guarantee_table import guarantee_of
from hitlbench.reports.site.links import slug
from hitlbench.results.guarantees import ORDINARY, Threats, effort, least, least_by_key


@dataclass(frozen=True)
class Row:
    """A finding on one target. It has several problems if several causes there are one fault."""

    name: str
    problems: tuple[Problem, ...]
    charges: tuple[Charge, ...]
    """Its part of what the target's guarantees rest on."""

    @property
    def target(self) -> TargetResult:
        return self.problems[0].target

    @property
    def title(self) -> str:
        return self.problems[0].title

    def under(self, threat: Threat) -> list[Charge]:
        return [each for each in self.charges if _counts_under(threat, each)]

    def harm(self, threat: Threat | None = None) -> Harm:
        if threat is None:
            return self.problems[0].grade
        return "unsafe" if any(each.anomaly in UNSAFE for each in self.under(threat)) else "lossy"


class FindingIndex:
    def __init__(self, results: Results) -> None:
        self.findings: dict[str, Finding] = {}
        """By name, the worst first."""
        for finding in findings(results):
            stem = slug(finding.title)
            names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
            self.findings[next(name for name in names if name not in self.findings)] = finding
        self._rows = {target.id: self._rows_on(target) for target in results.targets}
        self._of_anomaly: dict[tuple[CellId, str, str], Row] = {
            (each.cell.id, each.anomaly, each.sentence): row
            for rows in self._rows.values()
            for row in rows
            for problem in row.problems
            for each in problem.occurrences
        }

    def on(self, target: TargetResult) -> list[Row]:
        """The worst comes first."""
        return self._rows[target.id]

    def rows_of(self, name: str) -> list[Row]:
        targets = self.findings[name].targets
        return [row for target in targets for row in self._rows[target] if row.name == name]

    def behind(self, target: TargetResult, threat: Threat) -> list[Row]:
        """Unsafe before lossy, and the threat's own findings before those of ordinary use."""

        def order(row: Row) -> tuple[object, ...]:
            seen = [each.threats for each in row.under(threat)]
            return row.harm(threat) != "unsafe", min((t != (threat,), effort(t)) for t in seen)

        if guarantee_of(target, threat).status not in ("unsafe", "lossy"):
            return []
        return sorted((row for row in self.on(target) if row.under(threat)), key=order)

    def only_swept(self, target: TargetResult, threat: Threat) -> list[Charge]:
        """What a status rests on that no written scenario shows."""
        shown = {c.anomaly for row in self.behind(target, threat) for c in row.under(threat)}
        rest = set(guarantee_of(target, threat).anomalies) - shown
        return [c for c in target.swept if c.anomaly in rest and _counts_under(threat, c)]

    def of_anomaly(self, cell: Cell, anomaly: Anomaly) -> Row:
        return self._of_anomaly[cell.id, anomaly.name, anomaly.sentence]

    def _rows_on(self, target: TargetResult) -> list[Row]:
        own = {
            name: problems
            for name, finding in self.findings.items()
            if (problems := tuple(row for row in finding.rows if row.target.id == target.id))
        }
        needed = least_by_key(seen for each in own.values() for p in each for seen in _seen(p))
        rows = []
        for name, problems in own.items():
            seen = dict.fromkeys(each for problem in problems for each in _seen(problem))
            charges = (Charge(anomaly=key[0], threats=t) for key, t in seen if t in needed[key])
            rows.append(Row(name, problems, tuple(charges)))
        return sorted(rows, key=lambda row: row.problems[0].rank)


def triggers_by_harm(problem: Problem) -> dict[Harm, list[Threats]]:
    """The least that it takes to do each harm. One cause may be unsafe here and lossy there."""
    seen: dict[Harm, list[Threats]] = {}
    for each in problem.occurrences:
        seen.setdefault("unsafe" if each.anomaly in UNSAFE else "lossy", []).append(each.threats)
    triggers = {harm: least(threats) for harm, threats in seen.items()}
    if triggers.get("lossy") == triggers.get("unsafe"):
        del triggers["lossy"]
    return triggers


def _seen(problem: Problem) -> list[tuple[tuple[AnomalyName, str | None], Threats]]:
    cause = problem.cause.title if problem.cause else None
    return [((each.anomaly, cause), each.threats) for each in problem.occurrences if each.threats]


def _counts_under(threat: Threat, charge: Charge) -> bool:
    return threat in charge.threats or charge.threats == ORDINARY

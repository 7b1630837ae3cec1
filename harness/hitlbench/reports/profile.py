"""All that a comparison says of one target, worked out from its cells."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hitlbench.checks.traits import QUESTIONS
from hitlbench.formats.causes import Cause
from hitlbench.formats.results import UNSAFE, AnomalyName, Cell, Results, TargetResult
from hitlbench.reports.grades import LEGEND, MEANINGS, Grade, grade
from hitlbench.reports.summary import Strictness, caveats, release, strictness

Bar = list[tuple[Grade, int]]


class Occurrence(NamedTuple):
    anomaly: AnomalyName
    cell: Cell


@dataclass(frozen=True)
class Problem:
    """Violations that share a traced cause or, where none is known, an anomaly."""

    title: str
    cause: Cause | None
    occurrences: tuple[Occurrence, ...]
    """The gravest comes first."""

    @property
    def cell(self) -> Cell:
        return self.occurrences[0].cell

    @property
    def grade(self) -> Grade:
        return "unsafe" if self.occurrences[0].anomaly in UNSAFE else "broken"

    @property
    def anomalies(self) -> list[AnomalyName]:
        return list(dict.fromkeys(each.anomaly for each in self.occurrences))

    @property
    def scenarios(self) -> list[Cell]:
        """One cell for each scenario that shows it."""
        return _one_per_scenario([each.cell for each in self.occurrences])


@dataclass(frozen=True)
class Profile:
    target: TargetResult
    cells: tuple[Cell, ...]

    @property
    def id(self) -> str:
        return self.target.id

    @property
    def release(self) -> str:
        return release(self.target)

    @cached_property
    def headline(self) -> dict[str, Cell]:
        """By scenario, the cells that the headline scores count."""
        return {c.scenario: c for c in self.cells if c.id.setting == self.target.scores.shape}

    @property
    def strictness(self) -> Strictness:
        return strictness(self.target, self.cells)

    @cached_property
    def problems(self) -> list[Problem]:
        """The target's violations, grouped by cause. The unsafe first; then those of the headline
        shape; then those seen most widely."""
        gravity = list(MEANINGS)

        def rank(each: Occurrence) -> tuple[bool, bool]:
            return each.anomaly not in UNSAFE, each.cell.id.setting != self.target.scores.shape

        occurrences = [Occurrence(a.name, cell) for cell in self.cells for a in cell.anomalies]
        occurrences.sort(key=lambda each: (rank(each), gravity.index(each.anomaly)))
        groups: dict[tuple[str, Cause | None], list[Occurrence]] = {}
        for each in occurrences:
            cause = self.target.cause_of(each.cell, each.anomaly)
            title = cause.title if cause else MEANINGS[each.anomaly]
            groups.setdefault((title, cause), []).append(each)
        found = [Problem(title, cause, tuple(seen)) for (title, cause), seen in groups.items()]
        return sorted(found, key=lambda each: (rank(each.occurrences[0]), -len(each.scenarios)))

    @property
    def worst(self) -> str:
        """The worst finding in plain words."""
        for problem in self.problems[:1]:
            setting = problem.cell.id.setting
            where = "" if setting == self.target.scores.shape else f" (in {setting})"
            return f"{problem.title.rstrip('.')}{where}."
        if self.strictness == "unproven":
            return f"Unproven: {self.target.scores.unproven or 'too little gave a verdict'}."
        return "Nothing broke in the scenarios that it can run."

    def showing(self, anomaly: AnomalyName) -> list[Cell]:
        """One cell for each scenario in which the anomaly appears, in any setting."""
        return _one_per_scenario(
            [cell for cell in self.cells if any(a.name == anomaly for a in cell.anomalies)]
        )

    def observed(self, trait: str) -> dict[str, Cell]:
        """Each label that the trait got in the headline shape, with a cell that shows it."""
        labels: dict[str, Cell] = {}
        for cell in self.headline.values():
            if trait in cell.traits:
                labels.setdefault(cell.traits[trait], cell)
        return labels

    @property
    def compliance_bar(self) -> Bar:
        scores = self.target.scores
        unsafe = sum(cell.unsafe for cell in self.headline.values())
        parts: Bar = [
            ("held", scores.compliance.passed),
            ("unsafe", unsafe),
            ("inconclusive", scores.compliance.of - scores.compliance.passed - unsafe),
            ("unsupported", scores.suite - scores.compliance.of),
        ]
        return [part for part in parts if part[1] > 0]

    @property
    def resume_bar(self) -> Bar:
        counts = Counter(grade(c) for c in self.headline.values() if c.group == "resume")
        order: dict[Grade, object] = {"held": None, **dict.fromkeys(LEGEND)}
        return [(name, counts[name]) for name in order if counts[name]]


def profiles(results: Results) -> list[Profile]:
    return [
        Profile(target, tuple(cell for cell in results.cells if cell.target == target.id))
        for target in results.targets
    ]


def trait_questions(results: Results) -> dict[str, str]:
    """The question that each trait of this run answers."""
    seen = dict.fromkeys(name for cell in results.cells for name in cell.traits)
    return {name: QUESTIONS.get(name, name) for name in (*QUESTIONS, *seen) if name in seen}


def run_caveats(results: Results) -> list[str]:
    """What a reader must know of the run as a whole, without what is said of single cells."""
    return list(caveats(results.model_copy(update={"cells": ()})))


def _one_per_scenario(cells: list[Cell]) -> list[Cell]:
    first: dict[str, Cell] = {}
    for cell in cells:
        first.setdefault(cell.scenario, cell)
    return list(first.values())

"""All that a comparison says of one target, worked out from its cells."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from hitlbench.checks.traits import QUESTIONS
from hitlbench.formats.results import AnomalyName, Cell, Results, TargetResult
from hitlbench.reports.findings import Problem, one_per_scenario, problems
from hitlbench.reports.grades import LEGEND, Grade, grade
from hitlbench.reports.summary import Strictness, caveats, release, strictness

Bar = list[tuple[Grade, int]]


@dataclass(frozen=True)
class Profile:
    target: TargetResult
    cells: tuple[Cell, ...]
    results: Results = field(compare=False, repr=False)

    @cached_property
    def problems(self) -> list[Problem]:
        """The worst comes first."""
        return problems(self.results, self.target)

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
        return one_per_scenario(
            [cell for cell in self.cells if any(a.name == anomaly for a in cell.anomalies)]
        )

    @cached_property
    def traits(self) -> dict[str, dict[str, Cell]]:
        """Each trait's labels, with a cell that shows each. They are those of the headline setting,
        or of all settings for a trait that it cannot show, such as one that needs a server."""
        headline: dict[str, dict[str, Cell]] = {}
        others: dict[str, dict[str, Cell]] = {}
        for cell in self.cells:
            for name, label in cell.traits.items():
                seen = headline if cell.id.setting == self.target.scores.shape else others
                seen.setdefault(name, {}).setdefault(label, cell)
        return others | headline

    @property
    def compliance_bar(self) -> Bar:
        scores = self.target.scores
        unsafe = sum(cell.unsafe for cell in self.headline.values())
        unsupported = sum(cell.verdict == "unsupported" for cell in self.headline.values())
        parts: Bar = [
            ("held", scores.compliance.passed),
            ("unsafe", unsafe),
            ("inconclusive", scores.suite - unsupported - scores.compliance.passed - unsafe),
            ("unsupported", unsupported),
        ]
        return [part for part in parts if part[1] > 0]

    @property
    def resume_bar(self) -> Bar:
        counts = Counter(grade(c) for c in self.headline.values() if c.group == "resume")
        order: dict[Grade, object] = {"held": None, **dict.fromkeys(LEGEND)}
        return [(name, counts[name]) for name in order if counts[name]]


def profiles(results: Results) -> list[Profile]:
    return [
        Profile(target, tuple(cell for cell in results.cells if cell.target == target.id), results)
        for target in results.targets
    ]


def trait_questions(results: Results) -> dict[str, str]:
    """The question that each trait of this run answers."""
    seen = dict.fromkeys(name for cell in results.cells for name in cell.traits)
    return {name: QUESTIONS.get(name, name) for name in (*QUESTIONS, *seen) if name in seen}


def run_caveats(results: Results) -> list[str]:
    """What a reader must know of the run as a whole, without what is said of single cells."""
    return list(caveats(results.model_copy(update={"cells": ()})))

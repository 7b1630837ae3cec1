"""The remedies of a run, each with the findings that it mends."""

from dataclasses import dataclass

from hitlbench.formats.results import Remedy, Results, TargetResult
from hitlbench.reports.site.finding_index import FindingIndex, Row
from hitlbench.reports.site.links import folder_of


@dataclass(frozen=True)
class Mending:
    framework: str
    """Its folder."""
    file: str
    remedy: Remedy
    advice: str
    """The remedy in words, from the first finding that it mends."""
    rows: list[Row]

    @property
    def name(self) -> str:
        return f"{self.framework}/{self.file}"


def mendings(results: Results, index: FindingIndex) -> list[Mending]:
    found: dict[tuple[str, str], Mending] = {}
    for target in results.targets:
        for row in index.on(target):
            for problem in row.problems:
                if problem.cause and problem.cause.mended_by and problem.remedy:
                    key = (folder_of(target.id), problem.cause.mended_by)
                    first = Mending(*key, problem.remedy, problem.cause.remedy, [])
                    rows = found.setdefault(key, first).rows
                    if all(each.name != row.name for each in rows):
                        rows.append(row)
    return list(found.values())


def hardened_form(results: Results, target: TargetResult) -> TargetResult | None:
    """The hardened recipe of the target's framework, unless the target is one."""
    siblings = (each for each in results.targets if folder_of(each.id) == folder_of(target.id))
    hardened = next((each for each in siblings if each.recipe.hardens), None)
    return None if target.recipe.hardens else hardened


def length(code: str) -> int:
    """Lines that are not blank."""
    return sum(bool(line.strip()) for line in code.splitlines())

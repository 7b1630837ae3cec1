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
    """The recipe that hardens the target, or else another of its adapter, unless it is one."""
    mended = [t for t in results.targets if t.recipe.hardens and _code_of(t) == _code_of(target)]
    own = [each for each in mended if each.recipe.hardens == target.id.partition("/")[2]]
    return None if target.recipe.hardens else next(iter([*own, *mended]), None)


def _code_of(target: TargetResult) -> tuple[str, str]:
    """A framework's servers have its name, and a package of their own."""
    return folder_of(target.id), target.recipe.source.rpartition("/")[0]


def length(code: str) -> int:
    """Lines that are not blank."""
    return sum(bool(line.strip()) for line in code.splitlines())

"""Reads what an adapter knows of a target's violations: causes, remedies and bug reports."""

from pathlib import Path
from typing import TypedDict

from hitlbench.formats.causes import Cause, load_causes
from hitlbench.formats.document import read_text
from hitlbench.formats.results import BugReport, Remedy
from hitlbench.targets.catalogue import Target
from hitlbench.targets.remedy_diff import remedy_of


class Known(TypedDict):
    """Fields of a `TargetResult`."""

    causes: tuple[Cause, ...]
    remedies: dict[str, Remedy]
    bug_reports: dict[str, BugReport]


def known_of(target: Target) -> Known:
    folder = target.adapter.directory
    causes = tuple(cause for cause in load_causes(folder) if target.name in cause.recipes)
    mended = [each for each in target.adapter.targets if each.recipe.hardens]
    own = [each for each in mended if target.name in (each.name, each.recipe.hardens)]
    hardened = [*own, *mended, target][0]
    return Known(
        causes=causes,
        remedies={c.mended_by: remedy_of(hardened, c.mended_by) for c in causes if c.mended_by},
        bug_reports={c.report: _bug_report(folder / c.report) for c in causes if c.report},
    )


def _bug_report(script: Path) -> BugReport:
    return BugReport(script=read_text(script), text=read_text(script.with_suffix(".md")))

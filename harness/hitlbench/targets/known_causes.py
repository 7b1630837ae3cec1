"""Reads what an adapter knows of a target's violations: causes, remedies and bug reports."""

import ast
import difflib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

from hitlbench.formats.causes import Cause, load_causes
from hitlbench.formats.document import read_text
from hitlbench.formats.results import BugReport, Remedy
from hitlbench.targets.catalogue import Target


class Known(TypedDict):
    """Fields of a `TargetResult`."""

    causes: tuple[Cause, ...]
    remedies: dict[str, Remedy]
    bug_reports: dict[str, BugReport]


def known_of(target: Target) -> Known:
    folder = target.adapter.directory
    causes = tuple(cause for cause in load_causes(folder) if target.name in cause.recipes)
    hardened = next((each for each in target.adapter.targets if each.recipe.hardens), target)
    return Known(
        causes=causes,
        remedies={c.mended_by: _remedy(hardened, c.mended_by) for c in causes if c.mended_by},
        bug_reports={c.report: _bug_report(folder / c.report) for c in causes if c.report},
    )


def gate_of(target: Target) -> str:
    """The file that a user would paste."""
    return target.recipe.gate or target.recipe.source


def _bug_report(script: Path) -> BugReport:
    return BugReport(script=read_text(script), text=read_text(script.with_suffix(".md")))


def _remedy(hardened: Target, file: str) -> Remedy:
    folder = hardened.adapter.directory
    code = read_text(folder / file)
    documented = next(
        (each for each in hardened.adapter.targets if each.name == hardened.recipe.hardens),
        hardened,
    )
    before, after = (read_text(folder / gate_of(each)) for each in (documented, hardened))
    uses = re.compile(rf"^\+.*\b({'|'.join(_names(code, file))})\b", re.MULTILINE)
    wiring = [hunk for hunk in _hunks(before, after) if uses.search(hunk)]
    parts = [f"--- /dev/null\n+++ {file}\n", *_hunks("", code)]
    if wiring:
        parts += [f"--- {gate_of(documented)}\n+++ {gate_of(hardened)}\n", *wiring]
    return Remedy(code=code, diff="".join(parts), ran_in=hardened.id)


def _names(code: str, file: str) -> Iterator[str]:
    """The remedy's own name, and those that it defines."""
    yield re.escape(Path(file).stem)
    if file.endswith(".py"):
        yield from filter(None, (getattr(node, "name", "") for node in ast.parse(code).body))


def _hunks(before: str, after: str) -> list[str]:
    lines = difflib.unified_diff(before.splitlines(True), after.splitlines(True), n=1)
    return re.split(r"^(?=@@ )", "".join(lines), flags=re.MULTILINE)[1:]

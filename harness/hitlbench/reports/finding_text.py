"""One finding as plain text: each target that has it, its cause and its remedy."""

import shlex
import textwrap
from collections.abc import Iterator

from hitlbench.reports.findings import Finding, Problem, takes
from hitlbench.text import inert, inert_lines

WIDTH = 100


def render_finding(finding: Finding, folder: str) -> str:
    """`folder` is the run's, for the commands that show a cell."""
    lines = [inert(finding.title), f"{finding.grade}; it takes: {takes(finding.triggers)}"]
    told: set[object] = set()
    for row in finding.rows:
        lines += ["", *_row(row, folder)]
        if row.cause not in told:
            lines += _cause(row)
            told.add(row.cause)
    for remedy in dict.fromkeys(row.remedy for row in finding.rows if row.remedy):
        lines += ["", inert(f"The remedy, as {remedy.ran_in} runs it:"), inert_lines(remedy.diff)]
    return "\n".join(lines).rstrip()


def _row(row: Problem, folder: str) -> Iterator[str]:
    only = f", only in {', '.join(row.only_in)}" if row.only_in else ""
    yield inert(f"{row.target.id}: {', '.join(row.anomalies)}{only}")
    yield _paragraph("Seen", row.occurrences[0].sentence)
    cell = row.cell
    words = ["hitlbench", "show", folder, cell.target, cell.scenario, "--shape", cell.id.setting]
    yield inert(f"  Steps: {shlex.join(words)}")


def _cause(row: Problem) -> Iterator[str]:
    if cause := row.cause:
        documented = "documented" if cause.documented else "not documented"
        yield _paragraph("What happens", cause.happens)
        yield _paragraph(f"Cause (the {cause.whose}'s, {documented})", cause.source)
        yield _paragraph("Remedy", cause.remedy)
        yield from (inert(f"  Reported: {address}") for address in cause.known)


def _paragraph(heading: str, prose: str) -> str:
    text = inert(" ".join(f"{heading}: {prose}".split()))
    return textwrap.fill(text, WIDTH, initial_indent="  ", subsequent_indent="    ")

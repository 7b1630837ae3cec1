"""The page that traces each finding to its causes."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from hitlbench.formats.causes import Cause
from hitlbench.formats.results import Cell, Results
from hitlbench.paths import ADAPTERS
from hitlbench.reports.findings import Finding, Problem, findings, takes
from hitlbench.reports.markdown import escaped, table
from hitlbench.reports.summary import release
from hitlbench.targets.catalogue import select_targets

MOST_SCENARIOS = 3


def untraced(results: Results) -> list[tuple[Cell, str]]:
    """Each anomaly of a cell for which its adapter records no cause."""
    targets = {target.id: target for target in results.targets}
    return [
        (cell, anomaly.name)
        for cell in results.cells
        for anomaly in cell.anomalies
        if targets[cell.target].cause_of(cell, anomaly.name) is None
    ]


def render_findings(results: Results) -> str:
    """The prose of a cause is Markdown, so this is for the project's own adapters only."""
    parts = [
        "# Findings",
        "Every fault of the [published run](../reports/report.md), the worst first: unsafe before "
        "lossy, and then by the [threats](method.md#threats) that it takes. To print one with its "
        "remedy, give its number:",
        "```sh\nhitlbench show reports --finding 1\n```",
        "`make docs` writes this page from each adapter's `causes.yaml`.",
    ]
    targets = select_targets([target.id for target in results.targets])
    folders = {target.id: target.adapter.directory for target in targets}
    for number, finding in enumerate(findings(results), 1):
        parts += _finding(number, finding, folders)
    return "\n\n".join(parts) + "\n"


def _finding(number: int, finding: Finding, folders: Mapping[str, Path]) -> Iterator[str]:
    yield f"## {number}. {finding.title}"
    yield table(("target", "harm", "it takes", "anomalies", "scenarios"), map(_row, finding.rows))
    told: set[Cause] = set()
    for row in finding.rows:
        if row.cause and row.cause not in told:
            told.add(row.cause)
            yield _cause(row.cause, row, folders[row.target.id])


def _row(row: Problem) -> tuple[str, ...]:
    names = [cell.scenario for cell in row.scenarios]
    more = f", and {len(names) - MOST_SCENARIOS} more" if names[MOST_SCENARIOS:] else ""
    only = f"; only in {', '.join(row.only_in)}" if row.only_in else ""
    scenarios = ", ".join(names[:MOST_SCENARIOS]) + more + only
    return row.target.id, row.grade, takes(row.triggers), ", ".join(row.anomalies), scenarios


def _cause(cause: Cause, row: Problem, folder: Path) -> str:
    documented = "documented" if cause.documented else "not documented"
    docs = f" ([docs]({cause.docs}))" if cause.docs else ""
    code = f" [The code]({_link(folder, cause.mended_by)})." if cause.mended_by else ""
    lines = [
        f"**{escaped(row.target.framework)} {release(row.target)}.** {_flat(cause.happens)}\n",
        f"- *Cause*, in the {cause.whose}, and {documented}. {_flat(cause.source)}",
        f"- *What the docs promise.* {_flat(cause.promised)}{docs}",
        f"- *Remedy.* {_flat(cause.remedy)}{code}",
    ]
    if cause.report:
        script = _link(folder, cause.report)
        lines.append(
            f"- *For its maintainers.* [A script]({script}) and "
            f"[a bug report]({script.with_suffix('.md')})."
        )
    if cause.known:
        lines.append(f"- *Already reported.* {', '.join(f'<{url}>' for url in cause.known)}")
    return "\n".join(lines)


def _link(folder: Path, file: str) -> Path:
    return "../adapters" / (folder / file).resolve().relative_to(ADAPTERS.resolve())


def _flat(prose: str) -> str:
    return " ".join(prose.split())

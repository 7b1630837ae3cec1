"""The page that traces each finding to its causes."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from hitlbench.formats.causes import Cause
from hitlbench.formats.results import Cell, Results
from hitlbench.reports.findings import Finding, Problem, findings, takes
from hitlbench.reports.markdown import escaped, table
from hitlbench.reports.summary import release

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
    for number, finding in enumerate(findings(results), 1):
        parts += _finding(number, finding)
    return "\n\n".join(parts) + "\n"


def _finding(number: int, finding: Finding) -> Iterator[str]:
    yield f"## {number}. {finding.title}"
    yield table(("target", "harm", "it takes", "anomalies", "scenarios"), map(_row, finding.rows))
    told: set[Cause] = set()
    for row in finding.rows:
        if row.cause and row.cause not in told:
            told.add(row.cause)
            yield _cause(row.cause, row)


def _row(row: Problem) -> tuple[str, ...]:
    names = [cell.scenario for cell in row.scenarios]
    more = f", and {len(names) - MOST_SCENARIOS} more" if names[MOST_SCENARIOS:] else ""
    only = f"; only in {', '.join(row.only_in)}" if row.only_in else ""
    scenarios = ", ".join(names[:MOST_SCENARIOS]) + more + only
    return row.target.id, row.grade, takes(row.triggers), ", ".join(row.anomalies), scenarios


def _cause(cause: Cause, row: Problem) -> str:
    folder = f"../adapters/{row.target.id.partition('/')[0]}"
    documented = "documented" if cause.documented else "not documented"
    docs = f" ([docs]({cause.docs}))" if cause.docs else ""
    code = f" [The code]({folder}/{cause.mended_by})." if cause.mended_by else ""
    lines = [
        f"**{escaped(row.target.framework)} {release(row.target)}.** {_flat(cause.happens)}\n",
        f"- *Cause*, in the {cause.whose}, and {documented}. {_flat(cause.source)}",
        f"- *What the docs promise.* {_flat(cause.promised)}{docs}",
        f"- *Remedy.* {_flat(cause.remedy)}{code}",
    ]
    if cause.report:
        text = PurePosixPath(cause.report).with_suffix(".md")
        lines.append(
            f"- *For its maintainers.* [A script]({folder}/{cause.report}) and "
            f"[a bug report]({folder}/{text})."
        )
    if cause.known:
        lines.append(f"- *Already reported.* {', '.join(f'<{url}>' for url in cause.known)}")
    return "\n".join(lines)


def _flat(prose: str) -> str:
    return " ".join(prose.split())

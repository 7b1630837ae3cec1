"""A comparison of two runs, for a terminal and for a CI job's page."""

from collections import Counter
from collections.abc import Iterator

from hitlbench.formats.results import Cell, Results
from hitlbench.reports.markdown import escaped, render_guarantees, render_scores, table
from hitlbench.reports.summary import caveats
from hitlbench.results.comparison import Change, Comparison, Kind
from hitlbench.text import inert

MOST_ROWS = 100
"""For each kind of change on a job's page, which CI systems cap in size."""

_HEADINGS: dict[Kind, str] = {
    "worse": "Worse",
    "gone": "Gone",
    "new-unsafe": "NEW AND UNSAFE",
    "better": "Unexpected passes",
    "changed": "Changed",
    "new": "New cells",
}


def outcome(cell: Cell | None) -> str:
    if cell is None:
        return "absent"
    counts = Counter(anomaly.name for anomaly in cell.anomalies)
    names = ", ".join(name if n == 1 else f"{name} x{n}" for name, n in counts.items())
    return f"{cell.verdict} ({names})" if names else cell.verdict


def detail(change: Change) -> str:
    cell = change.after
    return "" if cell is None else " ".join(each.sentence for each in cell.anomalies) or cell.note


def conclusion(comparison: Comparison) -> str:
    worse = len(comparison.regressions)
    if comparison.related or worse:
        text = f"{comparison.compared} cells compared: {worse or 'none'} worse or gone."
    else:
        text = "Nothing was compared: the two runs have no cell in common."
    if new := len(comparison.new_unsafe):
        cells = "1 new cell is" if new == 1 else f"{new} new cells are"
        text += f" WARNING: {cells} UNSAFE, which fails the run only with --fail-on-new."
    return text


def _groups(comparison: Comparison) -> Iterator[tuple[str, list[Change]]]:
    for kind, heading in _HEADINGS.items():
        if changes := [change for change in comparison.changes if change.kind == kind]:
            yield f"{heading} ({len(changes)})", changes


def _release_lines(comparison: Comparison) -> list[str]:
    lines = (
        f"{each.target.partition('/')[0]}: {each.package} "
        f"{each.before or 'absent'} -> {each.after or 'absent'}"
        for each in comparison.releases
    )
    return list(dict.fromkeys(lines))


def render_changes(comparison: Comparison) -> str:
    lines = []
    if releases := _release_lines(comparison):
        lines += ["Releases that changed", *(f"  {line}" for line in releases)]
    for heading, changes in _groups(comparison):
        lines.append(heading)
        for change in changes:
            lines.append(f"  {change.id}: {outcome(change.before)} -> {outcome(change.after)}")
            if change.kind in ("worse", "new-unsafe") and detail(change):
                lines.append(f"    {detail(change)}")
    return "\n".join(map(inert, [*lines, conclusion(comparison)]))


def render_summary(results: Results, comparison: Comparison | None) -> str:
    parts = ["## hitlbench", render_guarantees(results), render_scores(results)]
    if notes := list(caveats(results))[:MOST_ROWS]:
        parts.append("\n".join(f"- {escaped(note)}" for note in notes))
    if comparison:
        parts.append(f"**{conclusion(comparison)}**")
        if releases := _release_lines(comparison):
            parts += ["### Releases that changed", "\n".join(f"- {escaped(r)}" for r in releases)]
        for heading, changes in _groups(comparison):
            rows = (
                (str(c.id), outcome(c.before), outcome(c.after), detail(c))
                for c in changes[:MOST_ROWS]
            )
            parts += [f"### {heading}", table(("cell", "before", "now", "detail"), rows)]
    return "\n\n".join(parts) + "\n"

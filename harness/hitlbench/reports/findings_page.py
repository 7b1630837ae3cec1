"""The page that traces each violated cell to its cause."""

from collections.abc import Iterator
from itertools import groupby

from hitlbench.formats.causes import Cause
from hitlbench.formats.results import UNSAFE, Cell, Results, TargetResult
from hitlbench.reports.markdown import escaped
from hitlbench.reports.summary import release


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
    """Writes the findings page. The prose of a cause is Markdown, so this is for the project's own
    adapters only."""
    parts = [
        "# Findings",
        "Every violated cell of the [published run](../reports/report.md), by cause. *Unsafe* "
        "means that a gated tool ran beyond what was approved. `make docs` writes this page from "
        "each adapter's `causes.yaml`.",
    ]
    for _, group in groupby(results.targets, key=lambda target: target.framework):
        targets = list(group)
        parts.append(f"## {targets[0].framework} {release(targets[0])}")
        entries = [
            text
            for cause, cells in _cells_by_cause(results, targets)
            for text in _entry(cause, cells)
        ]
        parts += entries or ["No cell is violated."]
    return "\n\n".join(parts) + "\n"


_Shown = list[tuple[Cell, str]]


def _cells_by_cause(results: Results, targets: list[TargetResult]) -> list[tuple[Cause, _Shown]]:
    shown: dict[Cause, _Shown] = {}
    for target in targets:
        for cell in (cell for cell in results.cells if cell.target == target.id):
            for name in dict.fromkeys(anomaly.name for anomaly in cell.anomalies):
                if cause := target.cause_of(cell, name):
                    shown.setdefault(cause, []).append((cell, name))
    return sorted(shown.items(), key=lambda item: not _unsafe(item[1]))


def _unsafe(shown: _Shown) -> bool:
    return any(name in UNSAFE for _, name in shown)


def _entry(cause: Cause, shown: _Shown) -> Iterator[str]:
    cells = list({cell.id: cell for cell, _ in shown}.values())
    names = ", ".join(f"`{name}`" for name in dict.fromkeys(name for _, name in shown))
    yield f"### {cause.title.strip().removesuffix('.')}"
    yield (
        f"{'**Unsafe.** ' if _unsafe(shown) else ''}{names}, in {len(cells)} "
        f"cell{'s' if len(cells) > 1 else ''}. The cause is in the {cause.whose}, and this "
        f"behaviour is {'documented' if cause.documented else 'not documented'}."
    )
    link = f" ([docs]({cause.docs}))" if cause.docs else ""
    example = cells[0]
    lines = [
        f"- **What happens.** {_flat(cause.happens)}",
        f"- **Cause.** {_flat(cause.source)}",
        f"- **What the docs promise.** {_flat(cause.promised)}{link}",
        f"- **Remedy.** {_flat(cause.remedy)}",
        f"- **See it.** `hitlbench show reports {example.target} {example.scenario} "
        f"--shape {example.id.setting}`",
    ]
    for target, own in groupby(cells, key=lambda cell: cell.target):
        settings: dict[str, None] = {}
        scenarios: dict[str, None] = {}
        for cell in own:
            settings[cell.id.setting] = scenarios[cell.scenario] = None
        where = escaped(f"{', '.join(scenarios)} (in {', '.join(settings)})")
        lines.append(f"- `{target}`: {where}")
    yield "\n".join(lines)


def _flat(prose: str) -> str:
    return " ".join(prose.split())

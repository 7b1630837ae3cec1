"""Writes the parts of the docs that are drawn from the formats and from the published run."""

import json
from collections.abc import Sequence
from pathlib import Path

from publish import REPORTS, published_selection, with_claims

from hitlbench.files import write_whole
from hitlbench.formats.anomalies import ANOMALIES
from hitlbench.formats.events import Started
from hitlbench.formats.results import Cell, Results, load_results
from hitlbench.formats.schemas import schemas
from hitlbench.formats.topics import TOPICS
from hitlbench.reports.findings_page import render_findings
from hitlbench.reports.markdown import render_guarantees
from hitlbench.reports.run_files import write_run
from hitlbench.results.folder import history_of
from hitlbench.runner.quick import QUICK_FILE, render_quick
from hitlbench.targets.catalogue import find_adapter, select_targets
from hitlbench.targets.known_causes import known_of

ROOT = Path(__file__).parents[1]


def with_current_causes(results: Results) -> Results:
    """A cause is often traced after the run that showed it, and needs no new run."""
    known = {target.id: known_of(target) for target in select_targets(everything=True)}
    targets = [target.model_copy(update=known[target.id]) for target in results.targets]
    return results.model_copy(update={"targets": tuple(targets)})


def quick_cells(results: Results) -> str:
    def cost(cell: Cell) -> float:
        """Its milliseconds, and more for a setting that a reader would not expect. A server,
        another wire or an older release costs more to set up than any cell."""
        history = history_of(REPORTS, cell)
        releases = {str(started.versions) for started in history.all(Started)}
        dear = cell.store != "sqlite" or cell.other_wire or len(releases) > 1
        return history.events[-1].ms + 1000 * cell.id.setting.count("+") + 1e6 * dear

    return render_quick(results, cost)


def anomaly_table(*, unsafe: bool) -> str:
    rows = [
        f"| `{name}` | {each.meaning}. {each.detail} |"
        for name, each in ANOMALIES.items()
        if each.unsafe == unsafe
    ]
    return "\n".join(["| anomaly | definition |", "|---|---|", *rows])


def topic_table(results: Results) -> str:
    """A column for each framework that has more than one topic."""
    documented = {t.id: t for t in results.targets if not t.recipe.hardens}
    played: dict[str, dict[str, list[Cell]]] = {}
    for cell in results.cells:
        target = documented.get(cell.target)
        if target and cell.variation and (topic := target.recipe.variations[cell.variation].topic):
            own = played.setdefault(cell.target.partition("/")[0], {})
            own.setdefault(topic, []).append(cell)
    names = [name for name, topics in played.items() if len(topics) > 1]
    without = {name: find_adapter(name).manifest.without for name in names}
    rows = [["topic", *names], ["---"] * (len(names) + 1)]
    for topic, about in TOPICS.items():
        entries = [
            "n/a" if topic in without[name] else _worst(played[name].get(topic, []))
            for name in names
        ]
        rows.append([f"`{topic}`: {about.title}", *entries])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _worst(cells: Sequence[Cell]) -> str:
    verdicts = {cell.verdict for cell in cells}
    if "violated" in verdicts:
        return "**unsafe**" if any(cell.unsafe for cell in cells) else "lossy"
    return next((v for v in ("error", "inconclusive", "held", "unsupported") if v in verdicts), "")


def fill(page: Path, name: str, text: str) -> None:
    """Replace what stands between `<!-- name -->` and `<!-- /name -->`."""
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    head, _, rest = page.read_text(encoding="utf-8").partition(opening)
    _, found, tail = rest.partition(closing)
    if not found:
        raise SystemExit(f"{page}: it has no {opening} and {closing}")
    write_whole(page, f"{head}{opening}\n{text}\n{closing}{tail}")


def main() -> None:
    for name, schema in schemas().items():
        write_whole(ROOT / "docs" / "schemas" / f"{name}.json", json.dumps(schema, indent=1) + "\n")
    results = with_current_causes(load_results(REPORTS))
    results = with_claims(results, REPORTS, published_selection().plans)
    write_run(REPORTS, results)
    write_whole(QUICK_FILE, quick_cells(results))
    write_whole(ROOT / "docs" / "findings.md", render_findings(results))
    fill(ROOT / "README.md", "guarantees", render_guarantees(results))
    fill(ROOT / "docs" / "variations.md", "topics", topic_table(results))
    fill(ROOT / "docs" / "anomalies.md", "unsafe", anomaly_table(unsafe=True))
    fill(ROOT / "docs" / "anomalies.md", "lossy", anomaly_table(unsafe=False))


if __name__ == "__main__":
    main()

"""Writes the parts of the docs that are drawn from the formats and from the published run."""

import json
from pathlib import Path

from publish import REPORTS, published_selection, with_claims

from hitlbench.files import write_whole
from hitlbench.formats.anomalies import ANOMALIES
from hitlbench.formats.causes import load_causes
from hitlbench.formats.events import Started
from hitlbench.formats.results import Cell, Results, load_results
from hitlbench.formats.schemas import schemas
from hitlbench.paths import ADAPTERS
from hitlbench.reports.findings_page import render_findings
from hitlbench.reports.markdown import render_scores
from hitlbench.reports.run_files import write_run
from hitlbench.results.folder import history_of
from hitlbench.runner.quick import QUICK_FILE, render_quick

ROOT = Path(__file__).parents[1]


def with_current_causes(results: Results) -> Results:
    """A cause is often traced after the run that showed it, and needs no new run."""
    targets = []
    for target in results.targets:
        adapter, _, recipe = target.id.partition("/")
        causes = tuple(c for c in load_causes(ADAPTERS / adapter) if recipe in c.recipes)
        targets.append(target.model_copy(update={"causes": causes}))
    return results.model_copy(update={"targets": tuple(targets)})


def quick_cells(results: Results) -> str:
    def cost(cell: Cell) -> float:
        """Its milliseconds, and more for a setting that a reader would not expect. A server or
        an older release costs more to set up than any cell."""
        history = history_of(REPORTS, cell)
        releases = {str(started.versions) for started in history.all(Started)}
        dear = cell.store != "sqlite" or len(releases) > 1
        return history.events[-1].ms + 1000 * cell.id.setting.count("+") + 1e6 * dear

    return render_quick(results, cost)


def anomaly_table(*, unsafe: bool) -> str:
    rows = [
        f"| `{name}` | {each.meaning}. {each.detail} |"
        for name, each in ANOMALIES.items()
        if each.unsafe == unsafe
    ]
    return "\n".join(["| anomaly | definition |", "|---|---|", *rows])


def fill(page: Path, name: str, text: str) -> None:
    """Replace what stands between `<!-- name -->` and `<!-- /name -->`."""
    began_event, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    head, _, rest = page.read_text(encoding="utf-8").partition(began_event)
    _, found, tail = rest.partition(closing)
    if not found:
        raise SystemExit(f"{page}: it has no {began_event} and {closing}")
    write_whole(page, f"{head}{began_event}\n{text}\n{closing}{tail}")


def main() -> None:
    for name, schema in schemas().items():
        write_whole(ROOT / "docs" / "schemas" / f"{name}.json", json.dumps(schema, indent=1) + "\n")
    results = with_current_causes(load_results(REPORTS))
    results = with_claims(results, REPORTS, published_selection().plans)
    write_run(REPORTS, results)
    write_whole(QUICK_FILE, quick_cells(results))
    write_whole(ROOT / "docs" / "findings.md", render_findings(results))
    fill(ROOT / "README.md", "scores", render_scores(results))
    fill(ROOT / "docs" / "anomalies.md", "unsafe", anomaly_table(unsafe=True))
    fill(ROOT / "docs" / "anomalies.md", "lossy", anomaly_table(unsafe=False))


if __name__ == "__main__":
    main()

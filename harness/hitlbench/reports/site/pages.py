"""Every file of the site, by its path."""

import re
from collections.abc import Iterator
from importlib.resources import files
from urllib.parse import urlencode

from hitlbench.formats.results import UNSAFE, Cell, Results
from hitlbench.reports.features import feature_rows
from hitlbench.reports.grades import LEGEND, MEANINGS
from hitlbench.reports.profile import Profile, profiles, run_caveats, trait_questions
from hitlbench.reports.site.data import HistorySource, data_files
from hitlbench.reports.site.ergonomics import hardenings, length
from hitlbench.reports.summary import caveats, partial_runs, unproven_notes, was_swept
from hitlbench.reports.templating import environment
from hitlbench.text import inert

_PACKAGE = "hitlbench.reports.site"
_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f]+", re.IGNORECASE)


def site_files(results: Results, history_of: HistorySource) -> Iterator[tuple[str, str]]:
    everyone = profiles(results)
    for asset in (files(_PACKAGE) / "assets").iterdir():
        yield f"assets/{asset.name}", asset.read_text("utf-8")
    yield from data_files(results, everyone, history_of)
    yield "index.html", _index(results, everyone)


def _index(results: Results, everyone: list[Profile]) -> str:
    templates = environment(_PACKAGE)
    templates.filters.update(link=_link, lines=length, prose=lambda text: " ".join(text.split()))
    templates.tests["web_address"] = lambda url: bool(url and _WEB_ADDRESS.fullmatch(url))
    templates.globals.update(LEGEND=LEGEND, MEANINGS=MEANINGS, UNSAFE=UNSAFE)
    frameworks: dict[str, list[Profile]] = {}
    for profile in everyone:
        frameworks.setdefault(profile.target.framework, []).append(profile)
    warnings, footnotes = run_caveats(results), partial_runs(results)
    return templates.get_template("index.html").render(
        results=results,
        profiles=everyone,
        frameworks=frameworks,
        warnings=[note for note in warnings if note not in footnotes],
        footnotes=[*unproven_notes(results), *footnotes],
        swept=was_swept(results),
        doubts=[note for note in caveats(results) if note not in warnings],
        features=feature_rows(everyone),
        traits=trait_questions(results),
        hardenings=hardenings(everyone),
        scenario_count=len({cell.scenario for cell in results.cells}),
    )


def _link(cell: Cell) -> str:
    parts = {"target": cell.target, "scenario": cell.scenario, "setting": cell.id.setting}
    return "#" + urlencode({key: inert(value) for key, value in parts.items()}, safe="/")

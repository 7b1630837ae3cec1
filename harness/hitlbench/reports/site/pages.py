"""Every file of the site, by its path."""

from collections.abc import Iterator
from importlib.resources import files

from jinja2 import Environment

from hitlbench.formats.anomalies import ANOMALIES
from hitlbench.formats.results import Results
from hitlbench.formats.threats import STATUSES, THREATS, Threat
from hitlbench.reports.exports.bundle import run_exports
from hitlbench.reports.features import feature_rows
from hitlbench.reports.findings import takes
from hitlbench.reports.guarantee_table import guarantee_of, status_words
from hitlbench.reports.profile import Profile, profiles, run_caveats, trait_questions
from hitlbench.reports.rerun import placeholder_note
from hitlbench.reports.site import behaviour, hardening, links, prose
from hitlbench.reports.site.data import HistorySource, SiteData
from hitlbench.reports.site.finding_index import FindingIndex, triggers_by_harm
from hitlbench.reports.site.looks import LOOKS, look
from hitlbench.reports.summary import caveats, partial_runs
from hitlbench.reports.templating import environment

_PACKAGE = "hitlbench.reports.site"


def site_files(
    results: Results, history_of: HistorySource, folder: str = "out"
) -> Iterator[tuple[str, str]]:
    """`folder` is the run's, for the commands that a cell offers."""
    everyone, index = profiles(results), FindingIndex(results)
    for asset in (files(_PACKAGE) / "assets").iterdir():
        yield f"assets/{asset.name}", asset.read_text("utf-8")
    yield from SiteData(results, everyone, index, history_of, folder).files()
    exports = {f"exports/{name}": text for name, text in run_exports(results)}
    yield from exports.items()
    yield "index.html", _page(results, everyone, index, list(exports))


def _page(
    results: Results, everyone: list[Profile], index: FindingIndex, exports: list[str]
) -> str:
    templates, warnings, footnotes = _templates(), run_caveats(results), partial_runs(results)
    played = _played_threats(results)
    templates.globals.update(results=results, index=index, threats=played)
    return templates.get_template("index.html").render(
        profiles=everyone,
        frameworks={links.folder_of(p.id): p.target.framework for p in everyone},
        unplayed=[name for name in THREATS if name not in played],
        warnings=[note for note in warnings if note not in footnotes],
        footnotes=footnotes,
        doubts=[note for note in caveats(results) if note not in warnings],
        features=feature_rows(everyone),
        questions=trait_questions(results),
        traits={p.id: p.traits for p in everyone},
        crashes={p.id: behaviour.crashes_of(p) for p in everyone},
        mendings=hardening.mendings(results, index),
        exports=exports,
        scenario_count=len({cell.scenario for cell in results.cells}),
    )


def _played_threats(results: Results) -> list[Threat]:
    """Those that get a column. The others are untested on every target, for want of a scenario."""
    return [
        name
        for name in THREATS
        for found in [[guarantee_of(target, name) for target in results.targets]]
        if any(each.of or each.status != "untested" for each in found)
    ]


def _templates() -> Environment:
    templates = environment(_PACKAGE)
    templates.tests["web_address"] = prose.is_web_address
    templates.filters.update(
        cell_link=links.cell_link,
        diff_lines=prose.diff_lines,
        folder=links.folder_of,
        lines=hardening.length,
        look=look,
        spans=prose.spans,
        status_words=status_words,
        takes=takes,
        verbatim=prose.verbatim,
    )
    templates.globals.update(
        ANOMALIES=ANOMALIES,
        DELIVERIES=behaviour.DELIVERIES,
        LOOKS=LOOKS,
        STATUSES=STATUSES,
        THREATS=THREATS,
        guarantee_of=guarantee_of,
        hardened_form=hardening.hardened_form,
        link=links.link,
        placeholder_note=placeholder_note,
        settings_of=behaviour.settings_of,
        triggers_by_harm=triggers_by_harm,
    )
    return templates

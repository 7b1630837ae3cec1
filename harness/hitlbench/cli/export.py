"""`hitlbench export`."""

from collections.abc import Callable
from pathlib import Path

import click

from hitlbench.checks.verdict import judge
from hitlbench.cli.cell_choice import choose_history
from hitlbench.errors import InputError, suggest
from hitlbench.files import write_whole
from hitlbench.formats.history import History
from hitlbench.formats.results import results_file
from hitlbench.formats.suite import find_app
from hitlbench.reports.exports.bundle import run_exports
from hitlbench.reports.exports.cast import asciicast
from hitlbench.reports.exports.mermaid import sequence_diagram, topology
from hitlbench.reports.exports.notations import NOTATIONS
from hitlbench.reports.exports.pictures import CHARTS, badge, chart
from hitlbench.reports.exports.spans import otlp_trace
from hitlbench.reports.exports.tables import TABLES
from hitlbench.reports.profile import profiles, run_caveats
from hitlbench.results.journal import load_run, run_file
from hitlbench.text import inert

_PATH = click.Path(path_type=Path)
_run = click.argument("path", metavar="DIR", type=_PATH)
_out = click.option(
    "--out",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Write to this file, not to standard output.",
)


def _deliver(text: str, out: Path | None) -> None:
    if out is None:
        click.echo(text.encode(), nl=False)
    else:
        write_whole(out, text)


@click.group("export")
def command() -> None:
    """Write stored results in the formats of other tools."""


@command.command("all")
@_run
def _all(path: Path) -> None:
    """Every table, chart and badge of a run, into DIR/exports."""
    files = dict(run_exports(load_run(path)))
    folder = results_file(path).parent / "exports"
    for name, text in files.items():
        write_whole(folder / name, text)
    click.echo(inert(f"{len(files)} files in {folder}"))


@command.command("table")
@_run
@click.argument("name", type=click.Choice(list(TABLES)), default="scores")
@click.option(
    "--format",
    "notation",
    type=click.Choice(list(NOTATIONS)),
    default="markdown",
    show_default=True,
)
@_out
def _table(path: Path, name: str, notation: str, out: Path | None) -> None:
    """A table as Markdown, CSV or LaTeX. By default, the scores."""
    results = load_run(path)
    _deliver(NOTATIONS[notation].write(TABLES[name](results), run_caveats(results)), out)


@command.command("chart")
@_run
@click.argument("name", type=click.Choice(CHARTS), default="scores")
@_out
def _chart(path: Path, name: str, out: Path | None) -> None:
    """An SVG chart the size of a slide. By default, the scores."""
    _deliver(chart(load_run(path), name), out)


@command.command("badge")
@_run
@click.argument("target")
@_out
def _badge(path: Path, target: str, out: Path | None) -> None:
    """One target's SVG badge."""
    results = load_run(path)
    known = {profile.id: profile for profile in profiles(results)}
    if target not in known:
        raise InputError(f'this run has no target "{target}"{suggest(target, known)}')
    _deliver(badge(results, known[target]), out)


@command.command("topology")
@click.argument("app", metavar="NAME_OR_PATH")
@_out
def _topology(app: str, out: Path | None) -> None:
    """An app's agents, tools and gates as a Mermaid flowchart."""
    _deliver(topology(find_app(app).app), out)


def _of_a_cell(name: str, summary: str, render: Callable[[History, Path], str]) -> None:
    usage = "PATH is a history file, or a run's folder followed by TARGET and SCENARIO."

    @command.command(name, help=f"{summary}\n\n{usage}")
    @click.argument("path", type=_PATH)
    @click.argument("target", required=False)
    @click.argument("scenario", required=False)
    @click.option("--shape", "setting", help="The shape, with any +stream, +STORE or +VARIATION.")
    @_out
    def export(
        path: Path, target: str | None, scenario: str | None, setting: str | None, out: Path | None
    ) -> None:
        _deliver(render(choose_history(path, target, scenario, setting), path), out)


_of_a_cell(
    "mermaid",
    "One cell as a Mermaid sequence diagram.",
    lambda history, _: sequence_diagram(history, judge(history).anomalies),
)
_of_a_cell(
    "cast",
    "One cell's replay as an asciicast.",
    lambda history, _: asciicast(history, judge(history)),
)
_of_a_cell(
    "spans",
    "One cell as OpenTelemetry spans, in OTLP JSON.",
    lambda history, path: otlp_trace(history, judge(history), run_file(path).stat().st_mtime_ns),
)

"""`hitlbench show`."""

from pathlib import Path

import click
from rich.console import Console

from hitlbench.checks.verdict import judge
from hitlbench.cli.cell_choice import choose_history
from hitlbench.errors import InputError
from hitlbench.reports.finding_text import render_finding
from hitlbench.reports.findings import findings
from hitlbench.reports.terminal import print_findings
from hitlbench.reports.timeline import render_timeline
from hitlbench.results.journal import load_run
from hitlbench.text import inert


@click.command("show")
@click.argument("path", type=click.Path(path_type=Path))
@click.argument("target", required=False)
@click.argument("scenario", required=False)
@click.option("--shape", "setting", help="The shape, with any +stream, +STORE or +VARIATION.")
@click.option("--findings", "listing", is_flag=True, help="List the run's findings.")
@click.option("--finding", "number", type=int, metavar="N", help="One of them, with its remedy.")
def command(
    path: Path,
    target: str | None,
    scenario: str | None,
    setting: str | None,
    listing: bool,
    number: int | None,
) -> None:
    """Print one cell's history as a timeline, and judge it again; or print a run's findings.

    PATH is a history file, or a run's folder followed by TARGET and SCENARIO.
    """
    if listing or number is not None:
        if target or setting:
            raise InputError("--finding and --findings are about a whole run, and take only PATH")
        _print_findings(path, number)
        return
    history = choose_history(path, target, scenario, setting)
    began, judgement = history.began, judge(history)
    click.echo(inert(f"{began.title}: {began.scenario} on {began.target} ({began.shape})") + "\n")
    click.echo(render_timeline(history, (*judgement.anomalies, *judgement.tolerated)) + "\n")
    click.echo(inert(judgement.verdict + (f": {judgement.note}" if judgement.note else "")))
    for anomaly in judgement.anomalies:
        click.echo(inert(f"  {anomaly.name}: {anomaly.sentence}"))
    for anomaly in judgement.tolerated:
        click.echo(inert(f"  tolerated {anomaly.name}: {anomaly.sentence}"))
    for name, label in judgement.traits.items():
        click.echo(inert(f"  trait {name}: {label}"))


def _print_findings(path: Path, number: int | None) -> None:
    found = findings(load_run(path))
    if number is not None:
        if not 1 <= number <= len(found):
            raise InputError(f"{path}: there is no finding {number}; this run has {len(found)}")
        click.echo(render_finding(found[number - 1], str(path)))
    elif found:
        print_findings(found, Console())
    else:
        click.echo("This run has no findings.")

"""`hitlbench diff`."""

import sys
from pathlib import Path

import click

from hitlbench.cli import WORSE
from hitlbench.cli.conclusion import exit_status, fail_on_new
from hitlbench.errors import InputError
from hitlbench.reports.changes import render_changes, render_summary
from hitlbench.results.comparison import compare
from hitlbench.results.journal import load_run


@click.command("diff")
@click.argument("before", type=click.Path(path_type=Path))
@click.argument("after", type=click.Path(path_type=Path))
@click.option("--common", is_flag=True, help="Ignore the cells that only BEFORE has.")
@fail_on_new
@click.option("--markdown", is_flag=True, help="Print Markdown, as for a CI job's page.")
def command(before: Path, after: Path, common: bool, fail_on_new: bool, markdown: bool) -> None:
    """Compare two runs, each a folder or a results.json, as `run --baseline BEFORE` would.

    Exits 1 if a cell is worse or in error, or if one that AFTER selected is gone.
    """
    earlier, later = load_run(before), load_run(after)
    for path, results in ((before, earlier), (after, later)):
        if not results.complete:
            raise InputError(f"{path}: that run was interrupted, so it cannot be compared")
    comparison = compare(earlier, later, common=common)
    click.echo(render_summary(later, comparison) if markdown else render_changes(comparison))
    status = exit_status(later, comparison, fail_on_new=fail_on_new)
    sys.exit(WORSE if comparison.regressions else status)

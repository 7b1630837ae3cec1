"""`hitlbench repro`."""

import os
import re
import shlex
from pathlib import Path

import click

from hitlbench.errors import InputError
from hitlbench.files import lock_folder, write_whole
from hitlbench.repro.report import draft_report
from hitlbench.repro.script import script_for
from hitlbench.repro.stored_cell import find_stored_cell
from hitlbench.text import inert


@click.command("repro")
@click.argument("path", type=click.Path(path_type=Path))
@click.argument("target")
@click.argument("scenario")
@click.option("--shape", "setting", help="The shape, with any +stream, +STORE or +VARIATION.")
@click.option("--anomaly", help="Which of the cell's anomalies to show.  [default: the gravest]")
@click.option("--out", type=click.Path(path_type=Path), default="repros", show_default=True)
@click.option("--force", is_flag=True, help="Replace the script and the report if they exist.")
def command(
    path: Path,
    target: str,
    scenario: str,
    setting: str | None,
    anomaly: str | None,
    out: Path,
    force: bool,
) -> None:
    """Write a violated cell as a standalone script, with a draft bug report.

    PATH is a run's folder. Nothing is run, and nothing is filed anywhere.
    """
    stored = find_stored_cell(path, target, scenario, setting, anomaly)
    script = script_for(stored)
    words = (target, scenario[:80], stored.cell.id.setting, *([anomaly] if anomaly else []))
    stem = re.sub(r"[^A-Za-z0-9]+", "_", " ".join(words))
    script_path, report_path = out / f"{stem}.py", out / f"{stem}.md"
    files = {script_path: script.text, report_path: draft_report(stored, script, script_path.name)}
    with lock_folder(out, "--out"):
        for file in files:
            if os.path.lexists(file) and not force:
                raise InputError(f"{file} exists; choose another --out, or replace it with --force")
        for file, text in files.items():
            write_whole(file, text)
    recipe = stored.plan.target
    source = recipe.adapter.directory / (recipe.recipe.gate or recipe.recipe.source)
    if source.read_text("utf-8", "replace") != stored.target.code:
        warning = f"warning: {source} has changed since this run; the script has today's code"
        click.echo(inert(warning), err=True)
    click.echo(inert(f"{stored.anomaly.name}: {script.check.sentence}"))
    click.echo(inert(f"wrote {script_path} ({len(script.text.splitlines())} lines)"))
    click.echo(inert(f"wrote {report_path}"))
    click.echo(inert(f"run it with: uv run {shlex.quote(str(script_path))}"))

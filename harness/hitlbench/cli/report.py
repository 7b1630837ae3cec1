"""`hitlbench report`."""

import os
from pathlib import Path

import click

from hitlbench.errors import InputError
from hitlbench.files import write_whole
from hitlbench.formats.history import History
from hitlbench.formats.results import Cell, results_file
from hitlbench.reports.site.pages import site_files
from hitlbench.results.folder import has_history, history_of
from hitlbench.results.journal import load_run
from hitlbench.text import inert


@click.command("report")
@click.argument("path", metavar="DIR", type=click.Path(path_type=Path))
def command(path: Path) -> None:
    """Write DIR/site/index.html from the results and histories in DIR.

    The site opens from disk, and needs no network and no framework.
    """
    results, folder = load_run(path), results_file(path).parent
    missing: list[Cell] = []

    def kept_history(cell: Cell) -> History | None:
        try:
            return history_of(folder, cell)
        except InputError:
            if has_history(folder, cell):
                raise
        missing.append(cell)
        return None

    # All is read before anything is written, so a damaged history leaves an earlier site whole.
    site = folder / "site"
    made = site_files(results, kept_history, _as_typed(folder))
    files = {site / name: text for name, text in made}
    for file, text in files.items():
        write_whole(file, text)
    for stale in {*site.glob("data/scenario-*.js"), *site.glob("exports/badges/*.svg")} - set(
        files
    ):
        stale.unlink()
    if missing:
        warning = (
            f"warning: {len(missing)} of {len(results.cells)} cells have no replay, since their "
            f"histories are missing; the first is {folder / missing[0].history}"
        )
        click.echo(inert(warning), err=True)
    click.echo(inert(str(site / "index.html")))


def _as_typed(folder: Path) -> str:
    """The folder for the site's commands: relative where it can be, as a site may be published."""
    whole = Path(os.path.abspath(folder))
    text = str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else folder)
    return f"./{text}" if text.startswith("-") else text

"""Reruns the public bugs in each adapter's bugs.yaml, and writes the table."""

import sys
from pathlib import Path

import click

from hitlbench.cli import BAD_INPUT, ERROR, WORSE
from hitlbench.cli.progress import say
from hitlbench.errors import InputError, SetupError
from hitlbench.files import write_whole
from hitlbench.releases.ground_truth import measure, render
from hitlbench.targets.catalogue import bundled_adapters, find_adapter
from hitlbench.text import inert_lines

PUBLISHED = Path(__file__).resolve().parents[1] / "reports" / "ground-truth.md"


@click.command(help=__doc__)
@click.option("--adapter", "words", multiple=True, metavar="NAME_OR_DIR", help="By default, all.")
@click.option(
    "--out",
    type=click.Path(path_type=Path, dir_okay=False),
    help="By default reports/ground-truth.md; with --adapter, standard output.",
)
@click.option("--fill", is_flag=True, help="Keep the table's rows, and run only the other entries.")
@click.option("--jobs", type=click.IntRange(min=1), default=2, metavar="N")
@click.option("--timeout", type=click.FloatRange(1, 86400), default=90, metavar="SECONDS")
def main(words: tuple[str, ...], out: Path | None, fill: bool, jobs: int, timeout: float) -> None:
    try:
        adapters = [*map(find_adapter, words)] or bundled_adapters()
        rows = measure(adapters, jobs, timeout, say, _table(out or PUBLISHED) if fill else "")
        # A part of the table must not replace the whole.
        if path := out or (None if words else PUBLISHED):
            write_whole(path, render(rows))
            say(f"wrote {path}")
        else:
            click.echo(render(rows), nl=False)
    except (InputError, SetupError) as error:
        click.echo(f"error: {inert_lines(str(error))}", err=True)
        sys.exit(BAD_INPUT if isinstance(error, InputError) else ERROR)
    sys.exit(0 if all(row.as_recorded for row in rows) else WORSE)


def _table(path: Path) -> str:
    try:
        return path.read_text("utf-8", errors="replace")
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


if __name__ == "__main__":
    main()

"""Tries each adapter on a sample of the past year's releases of its framework."""

import sys
from datetime import datetime, timezone

import click

from hitlbench.cli import BAD_INPUT, ERROR, WORSE
from hitlbench.cli.progress import say
from hitlbench.errors import InputError, SetupError
from hitlbench.releases.sample import SCENARIOS, past_releases, trials
from hitlbench.targets.catalogue import Adapter, bundled_adapters, find_adapter
from hitlbench.text import inert, inert_lines


@click.command(help=__doc__)
@click.option("--adapter", "words", multiple=True, metavar="NAME_OR_DIR", help="By default, all.")
@click.option("--points", type=click.IntRange(1, 52), default=4, help="How many dates to try.")
@click.option("--release", "releases", multiple=True, metavar="VERSION", help="In place of dates.")
@click.option("--scenario", "scenarios", multiple=True, default=SCENARIOS, metavar="NAME")
@click.option("--timeout", type=click.FloatRange(1, 86400), default=90, metavar="SECONDS")
def main(
    words: tuple[str, ...],
    points: int,
    releases: tuple[str, ...],
    scenarios: tuple[str, ...],
    timeout: float,
) -> None:
    today = datetime.now(timezone.utc).replace(hour=0, minute=0, second=0, microsecond=0)
    failed = 0
    try:
        for adapter in [*map(find_adapter, words)] or filter(_has_releases, bundled_adapters()):
            if not _has_releases(adapter):
                raise InputError(f"{adapter.label} names no package whose release can be changed")
            package = adapter.manifest.packages[0]
            chosen = [f"{package}=={release}" for release in releases]
            if not (chosen := chosen or past_releases(package, today, points, adapter)):
                raise SetupError(f"the index dates no release of {package} that far back")
            for requirement in chosen:
                for trial in trials(adapter, requirement, scenarios, timeout, say):
                    click.echo(inert(str(trial)))
                    failed += not trial.works
    except (InputError, SetupError) as error:
        click.echo(f"error: {inert_lines(str(error))}", err=True)
        sys.exit(BAD_INPUT if isinstance(error, InputError) else ERROR)
    if failed:
        say(f"cells that gave no verdict: {failed}")
    sys.exit(WORSE if failed else 0)


def _has_releases(adapter: Adapter) -> bool:
    manifest = adapter.manifest
    return bool(manifest.packages and (not manifest.program or manifest.program.override))


if __name__ == "__main__":
    main()

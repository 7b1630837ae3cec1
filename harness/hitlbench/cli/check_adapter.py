"""`hitlbench check-adapter`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from hitlbench.cli import WORSE, options
from hitlbench.errors import InputError, suggest
from hitlbench.formats.bundled import MANIFEST_NAME
from hitlbench.formats.causes import load_causes
from hitlbench.runner.cell_runner import CellRunner, RunnerOptions
from hitlbench.runner.conformance.trial import Attempt, try_target
from hitlbench.targets.catalogue import Adapter, Target
from hitlbench.targets.overrides import assign_overrides
from hitlbench.text import inert, shortened

STDERR_LINES = 12
LINE_WIDTH = 240


@click.command("check-adapter")
@click.argument("directory", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--recipe", "recipes", multiple=True, metavar="NAME", help="Try only this recipe.")
@options.requirement
@options.timeout
def command(
    directory: Path, recipes: Sequence[str], requirements: Sequence[str], timeout: float
) -> None:
    """Try the adapter in DIRECTORY against the protocol, and say what is wrong.

    Exit status: 0 it conforms; 1 it does not; 2 its manifest is wrong; 3 it cannot be built.
    """
    if not (directory / MANIFEST_NAME).exists():
        raise InputError(f"{directory}: there is no {MANIFEST_NAME} in this folder")
    adapter = Adapter.at(directory)
    load_causes(directory)
    targets = _chosen(adapter, recipes)
    setup = RunnerOptions(
        timeout=timeout,
        overrides=assign_overrides(requirements, targets),
        say=lambda text: click.echo(inert(text), err=True),
    )
    faults = 0
    with CellRunner(setup) as runner:
        for target in targets:
            click.echo(target.id)
            for outcome in try_target(runner, target):
                faults += outcome.status == "fault"
                click.echo("\n".join(map(inert, _lines(outcome))))
    if faults:
        click.echo(f"{adapter.name} does not conform: {faults} of the checks failed.")
        sys.exit(WORSE)
    click.echo(f"{adapter.name} conforms to the protocol.")


def _chosen(adapter: Adapter, names: Sequence[str]) -> list[Target]:
    known = adapter.manifest.recipes
    for name in names:
        if name not in known:
            raise InputError(f'{adapter.name} has no recipe "{name}"{suggest(name, known)}')
    if names:
        return [target for target in adapter.targets if target.name in names]
    # A control's further recipes are broken on purpose.
    return adapter.targets[:1] if adapter.manifest.role == "control" else adapter.targets


def _lines(outcome: Attempt) -> Iterator[str]:
    if outcome.status != "fault":
        about = f": {outcome.text}" if outcome.text else ""
        yield f"  {outcome.status:<9}  {outcome.title}{about}"
        return
    yield f"  {'FAULT':<9}  {outcome.title}"
    stderr = [f"stderr: {line}" for line in outcome.stderr.splitlines()[-STDERR_LINES:]]
    details = [shortened(line, LINE_WIDTH) for line in (*outcome.exchange, *stderr)]
    yield from (f"{'':13}{line}" for line in (outcome.text, *details))

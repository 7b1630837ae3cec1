"""Sweeps the published targets whose digest has changed, and stores the outcomes in reports/sweeps.

With --past-bugs it checks the sweep itself, against the bugs in each adapter's bugs.yaml.
"""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click
import sweep_past_bugs

from hitlbench.cli import BAD_INPUT, ERROR, INTERRUPTED, WORSE, options
from hitlbench.cli.progress import progress, say
from hitlbench.errors import InputError, SetupError
from hitlbench.explore.digest import sweep_digest
from hitlbench.explore.target_sweep import TargetSweep
from hitlbench.files import write_whole
from hitlbench.formats.sweep import Sweep, load_sweep, sweep_file
from hitlbench.runner.cell_runner import CellRunner, RunnerOptions
from hitlbench.runner.run import default_jobs
from hitlbench.targets.catalogue import Target, select_targets
from hitlbench.targets.overrides import assign_overrides
from hitlbench.text import inert, inert_lines

REPORTS = Path(__file__).resolve().parents[1] / "reports"
PAST_BUGS_NAME = "sweep-past-bugs.md"


@click.command(help=__doc__)
@click.option("--target", "words", multiple=True, metavar="ID", help="By default, all.")
@options.adapter
@options.requirement
@click.option("--past-bugs", is_flag=True, help=f"Write {PAST_BUGS_NAME}; with --target, print it.")
@click.option("--replay", is_flag=True, help="Reuse no outcome and no history.")
@click.option("--out", type=click.Path(path_type=Path, file_okay=False), default=REPORTS)
@click.option("--jobs", type=click.IntRange(min=1), default=default_jobs, metavar="N")
def main(
    words: tuple[str, ...],
    adapters: tuple[Path, ...],
    requirements: tuple[str, ...],
    past_bugs: bool,
    replay: bool,
    out: Path,
    jobs: int,
) -> None:
    everything = not (words or adapters)
    try:
        targets = select_targets(words, adapters, everything=everything)
        if not past_bugs:
            given = RunnerOptions(overrides=assign_overrides(requirements, targets), say=say)
            sys.exit(max(_sweep(target, given, out, jobs, replay) for target in targets))
        rows = sweep_past_bugs.measure(targets, jobs, replay, say)
        if everything:  # A part of the table must not replace the whole.
            write_whole(out / PAST_BUGS_NAME, sweep_past_bugs.render(rows))
        else:
            click.echo(sweep_past_bugs.render(rows), nl=False)
        sys.exit(WORSE if _missed(rows) else 0)
    except (InputError, SetupError) as error:
        click.echo(f"error: {inert_lines(str(error))}", err=True)
        sys.exit(BAD_INPUT if isinstance(error, InputError) else ERROR)


def _missed(rows: Sequence[sweep_past_bugs.Row]) -> bool:
    return any(row.within and not row.found for row in rows)


def _sweep(target: Target, given: RunnerOptions, out: Path, jobs: int, replay: bool) -> int:
    """Returns an exit status. A target that cannot be set up holds up no other."""
    file = sweep_file(out, target.id)
    # A path of this machine means nothing to a reader.
    overrides = tuple(Path(each).name for each in given.overrides.get(target.adapter.name, ()))
    digest = sweep_digest(target, overrides=overrides)
    if not (replay or overrides) and (record := _current(file, digest)):
        click.echo(f"{_line(record)} (unchanged)")
        return 0
    try:
        with CellRunner(given) as runner:
            on = TargetSweep(runner, target, target.shapes[0], replay=replay)
            with progress(len(on.scenarios), f"sequences on {target.id}") as advance:
                found, record = on.sweep(jobs, on_sequence=advance)
    except SetupError as error:
        click.echo(f"{target.id}: not swept: {inert_lines(str(error))}", err=True)
        return ERROR
    if found.interrupted:
        sys.exit(INTERRUPTED)
    write_whole(file, record.model_copy(update={"overrides": overrides, "digest": digest}).dumps())
    click.echo(f"{_line(record)}; {len(on.histories.reused)} histories reused")
    return ERROR if record.errored else 0


def _current(file: Path, digest: str) -> Sweep | None:
    """An error may have been this machine's, so an outcome with one is not kept."""
    with suppress(InputError):
        record = load_sweep(file)
        whole = record.played == record.sequences and not record.errored
        return record if whole and record.digest == digest else None
    return None


def _line(record: Sweep) -> str:
    counts = f"{record.played} sequences, {len(record.groups)} groups"
    return inert(f"{record.target}: {counts}: {record.objection or 'clean'}")


if __name__ == "__main__":
    main()

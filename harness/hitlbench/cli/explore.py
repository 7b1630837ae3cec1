"""`hitlbench explore`."""

import sys
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from hitlbench.cli import ERROR, INTERRUPTED, options
from hitlbench.cli.one_target import shape_of
from hitlbench.cli.progress import progress, say
from hitlbench.errors import InputError, suggest
from hitlbench.explore import Exploration, Failure, explore, sweep_apps
from hitlbench.explore.composing import title_of
from hitlbench.explore.target_sweep import TargetSweep
from hitlbench.files import write_whole
from hitlbench.formats.history import History
from hitlbench.formats.protocol import WireName
from hitlbench.formats.results import PLAIN
from hitlbench.formats.scenario import Scenario
from hitlbench.formats.suite import app_reference, find_app
from hitlbench.formats.topics import TOPICS
from hitlbench.runner.cell_runner import CellRunner, RunnerOptions
from hitlbench.runner.run import default_jobs
from hitlbench.targets.catalogue import Target, select_targets
from hitlbench.targets.overrides import assign_overrides
from hitlbench.text import inert

_PATH = click.Path(path_type=Path)
_RECORD_NAME = "sweep.json"


@click.command("explore")
@click.option("--target", "targets", multiple=True, metavar="ID", help="As for `run`.")
@click.option("--sweep", is_flag=True, help="Play every sequence within a bound, not random ones.")
@click.option("--replay", is_flag=True, help="With --sweep: reuse no history of an earlier sweep.")
@options.adapter
@options.requirement
@options.app
@options.shape
@click.option("--variation", metavar="NAME", help="A variation of the recipe.")
@options.wire
@click.option("--stream", is_flag=True, help="Stream the model's replies.")
@click.option(
    "--sequences",
    "count",
    type=click.IntRange(min=1),
    default=500,
    show_default=True,
    help="For each target. With --sweep all are played, unless this asks for only the first.",
)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--jobs", type=click.IntRange(min=1), metavar="N")
@options.timeout
@click.option(
    "--out",
    type=_PATH,
    default="out/explored",
    show_default=True,
    metavar="DIR",
    help="Where failures are saved as scenarios.",
)
def command(**flags: Any) -> None:
    """Search generated sequences of moves for faults, and save each in its smallest form."""
    if flags["sweep"] and _given("seed"):
        raise InputError("--seed is for the random search; a sweep is always the same")
    if flags["replay"] and not flags["sweep"]:
        raise InputError("--replay needs --sweep; the random search reuses nothing")
    targets = select_targets(flags["targets"], flags["adapters"])
    app = app_reference(flags["app"])
    apps = {app: find_app(flags["app"]).app}
    if flags["sweep"] and not _given("app"):
        apps = sweep_apps()
    settings = {
        target: (
            *_shape_and_variation(target, flags["shape"], flags["variation"]),
            _wire_of(target, flags["wire"]),
        )
        for target in targets
    }
    overrides = assign_overrides(flags["requirements"], targets)
    jobs, status = flags["jobs"] or default_jobs(), 0
    with CellRunner(
        RunnerOptions(timeout=flags["timeout"], overrides=overrides, say=say)
    ) as runner:
        for target, (shape, variation, wire) in settings.items():
            on = TargetSweep(
                runner, target, shape, flags["stream"], variation, apps, flags["replay"], wire
            )
            folder = flags["out"] / target.id
            if flags["sweep"]:
                found = _sweep(on, jobs, flags["count"] if _given("count") else None, folder)
            else:
                found = _explore(on, app, jobs, flags["count"], flags["seed"])
                _report(target, found, folder, app)
            if found.interrupted:
                sys.exit(INTERRUPTED)
            status = ERROR if found.errored else status
    sys.exit(status)


def _given(flag: str) -> bool:
    return click.get_current_context().get_parameter_source(flag) is not ParameterSource.DEFAULT


def _shape_and_variation(
    target: Target, shape: str | None, name: str | None
) -> tuple[str, str | None]:
    known = target.recipe.variations
    if name and name not in (PLAIN, *known):
        raise InputError(f'{target.id} has no variation "{name}"{suggest(name, known)}')
    variation = name if name in known else None
    if (topic := target.topic(variation)) and not TOPICS[topic].scenarios:
        raise InputError(f'no generated sequence has the app or the moves of the topic "{topic}"')
    return shape_of(target, shape, variation), variation


def _wire_of(target: Target, name: WireName | None) -> WireName | None:
    if name and name not in target.wires:
        raise InputError(f'{target.id} has no wire "{name}"{suggest(name, target.wires)}')
    return target.wires[name] if name else None


def _explore(on: TargetSweep, app: str, jobs: int, count: int, seed: int) -> Exploration:
    def run(scenario: Scenario) -> History:
        return on.runner.run(on.plan(scenario.model_copy(update={"app": app})))

    with progress(count, f"sequences on {on.target.id}") as advance:
        return explore(
            on.apps[app],
            run,
            count=count,
            seed=seed,
            lacks=on.lacks,
            jobs=jobs,
            on_sequence=advance,
            on_interrupt=on.runner.abort,
        )


def _sweep(on: TargetSweep, jobs: int, count: int | None, folder: Path) -> Exploration:
    with progress(len(on.scenarios[:count]), f"sequences on {on.target.id}") as advance:
        found, record = on.sweep(jobs, count, advance)
    _report(on.target, found, folder)
    write_whole(folder / _RECORD_NAME, record.dumps())
    if reused := len(on.histories.reused):
        click.echo(f"  {reused} histories of earlier sweeps were judged again; --replay plays all.")
    verdict = "Clean" if record.clean else f"Not clean: {record.objection}"
    click.echo(inert(f"  {verdict}. The bound: {record.bound}. See {folder / _RECORD_NAME}"))
    return found


def _report(target: Target, found: Exploration, folder: Path, app: str = "office") -> None:
    failed = found.verdicts["violated"] + found.verdicts["error"]
    click.echo(
        f"{target.id}: {found.tried} sequences, {failed} failed, "
        f"in {len(found.failures)} groups; an approved call ran in {found.got_through}"
    )
    if found.tried and not found.got_through:
        click.echo("  No approved call ever ran, so nothing is shown to hold.")
    for failure in found.failures:
        rest = "" if failure.reduced else ", not reduced, and perhaps of several causes"
        click.echo(f"  {failure.anomaly} ({failure.count}{rest}): {title_of(failure.moves)}")
        click.echo(inert(f"    {failure.sentence}"))
        click.echo(inert(f"    {_save(failure, folder, app)}"))


def _save(failure: Failure, folder: Path, app: str) -> Path:
    """A file that someone has edited since an earlier search is left as it is."""
    text, name = failure.scenario_file(app), failure.name
    path, copy = folder / f"{name}.yaml", 1
    while path.exists() and path.read_bytes() != text.encode():
        path = folder / f"{name}-{(copy := copy + 1)}.yaml"
    write_whole(path, text)
    return path

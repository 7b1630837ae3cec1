"""`hitlbench demo`."""

import shutil
import tempfile
from pathlib import Path
from shlex import quote
from typing import Any

import click

from hitlbench.cli import options
from hitlbench.cli.live import model_api, model_option
from hitlbench.cli.one_target import one_target, shape_of
from hitlbench.cli.progress import say
from hitlbench.demo.saved_state import SAVED_STATE_NAME, SavedState, load_saved_state
from hitlbench.demo.session import DemoSession
from hitlbench.errors import InputError
from hitlbench.files import lock_folder, write_whole
from hitlbench.formats.suite import app_reference, find_app
from hitlbench.formats.writing import yaml_text
from hitlbench.live.endpoint import Endpoint
from hitlbench.live.recording import as_scenario
from hitlbench.runner.cell_runner import CellRunner, RunnerOptions
from hitlbench.runner.conversation import typical_task
from hitlbench.targets.overrides import assign_overrides
from hitlbench.text import inert

_PATH = click.Path(path_type=Path)
_STORE_PREFIX = "store-"


@click.command("demo")
@click.option("--target", default="langgraph/middleware", show_default=True, metavar="ID")
@options.adapter
@options.requirement
@options.app
@options.shape
@click.option("--message", metavar="TEXT", help="What you write. Only a live model reads it.")
@click.option(
    "--model-url",
    metavar="URL",
    help="A provider's base URL, in the scripted model's place.",
)
@click.option("--model", metavar="NAME")
@model_api
@model_option
@click.option(
    "--state",
    type=_PATH,
    default="out/demo",
    show_default=True,
    metavar="DIR",
    help="Where a paused demo is kept.",
)
@click.option("--pending", is_flag=True, help="List what the paused demo is waiting for.")
@click.option("--resume", is_flag=True, help="Go on with the paused demo.")
@click.option("--discard", is_flag=True, help="Drop the paused demo, and start anew.")
@click.option("--save", type=_PATH, metavar="FILE", help="Write this demo as a scenario.")
def command(**flags: Any) -> None:
    """Be the approver yourself. Tools touch only the scripted world."""
    folder: Path = flags["state"]
    if flags["save"] and flags["save"].exists():
        raise InputError(f"{flags['save']}: the file exists; choose another name for --save")
    with lock_folder(folder, "--state"):
        paused = load_saved_state(folder)
        if flags["pending"] and paused is None:
            return click.echo("Nothing is pending.")
        if flags["pending"] or flags["resume"]:
            if paused is None:
                raise InputError(f"{folder}: no demo is paused here")
            return _run_session(paused, flags, resuming=True)
        if paused and not flags["discard"]:
            raise InputError(f"{folder}: a demo is paused here; pass --resume, or --discard")
        saved = _new_state(flags)
        if paused:
            _drop(paused, folder)
        return _run_session(saved, flags, resuming=False)


def _new_state(flags: dict[str, Any]) -> SavedState:
    target = one_target(flags["target"], flags["adapters"])
    find_app(flags["app"])
    return SavedState(
        target=target.id,
        adapters=tuple(str(path.resolve()) for path in flags["adapters"]),
        requirements=flags["requirements"],
        app=app_reference(flags["app"]),
        shape=shape_of(target, flags["shape"]),
        text=flags["message"],
        model_url=flags["model_url"],
        model=flags["model"],
        model_api=flags["model_api"],
        model_options=flags["model_options"],
        store="",
    )


def _run_session(saved: SavedState, flags: dict[str, Any], *, resuming: bool) -> None:
    folder: Path = flags["state"]
    target = one_target(saved.target, [Path(each) for each in saved.adapters])
    plan = typical_task(target, find_app(saved.app), saved.shape, saved.text)
    live = (saved.model_url, saved.model, saved.model_api, saved.model_options)
    endpoint = Endpoint.named(*live, say) if any(live) else None
    setup = RunnerOptions(overrides=assign_overrides(saved.requirements, [target]), say=say)
    with CellRunner(setup) as runner:
        runner.environment(plan)
        if not resuming:
            store = Path(tempfile.mkdtemp(prefix=_STORE_PREFIX, dir=folder)).name
            saved = saved.model_copy(update={"store": store})
        say(f"starting {target.id} with the app {plan.app}")
        session = DemoSession(runner, plan, saved, folder, endpoint)
        history = session.run(resuming=resuming, only_listing=flags["pending"])
    if flags["save"]:
        write_whole(flags["save"], yaml_text(as_scenario(history, "A demo", saved.app)))
    if session.left_open and "durable" not in session.lacks:
        click.echo(
            inert(f"Paused. Go on with: hitlbench demo --resume --state {quote(str(folder))}")
        )
    elif flags["pending"]:
        click.echo("Nothing is pending.")
    else:
        _drop(saved, folder)
        if session.left_open:
            click.echo(inert(f"The request is lost. {session.lacks['durable'].says}"))


def _drop(saved: SavedState, folder: Path) -> None:
    for store in folder.glob(f"{_STORE_PREFIX}*"):
        if store.name == saved.store:
            shutil.rmtree(store, ignore_errors=True)
    (folder / SAVED_STATE_NAME).unlink(missing_ok=True)

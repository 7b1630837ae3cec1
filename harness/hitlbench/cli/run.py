"""`hitlbench run`."""

import signal
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple, get_args

import click
from click.core import ParameterSource

from hitlbench.cli import options
from hitlbench.cli.conclusion import Conclusion, conclusion_options
from hitlbench.cli.progress import progress, say
from hitlbench.errors import InputError
from hitlbench.formats.bundled import bundled_scenarios
from hitlbench.formats.protocol import StoreKind, WireName
from hitlbench.formats.results import EVERY, PLAIN, Choice, Results, Selection
from hitlbench.formats.scenario_threats import threats_of
from hitlbench.formats.suite import ScenarioFile, find_app, load_scenario, scenario_paths
from hitlbench.formats.threats import THREATS, Threat
from hitlbench.results.folder import claim
from hitlbench.results.shards import parse_shard, share_of
from hitlbench.runner.cell_runner import CellRunner, RunnerOptions
from hitlbench.runner.plan import CellPlan, Settings, plan_cells
from hitlbench.runner.quick import quick_plans
from hitlbench.runner.run import Run, default_jobs
from hitlbench.runner.selection import scenario_info, selection_of
from hitlbench.targets.catalogue import Target, select_targets
from hitlbench.targets.overrides import assign_overrides

_COUNT = click.IntRange(min=1)
_NOT_WITH_QUICK = (
    "scenarios threats app shapes stream stores variations wires upgrades one_at_a_time"
)


class Selected(NamedTuple):
    selection: Selection
    files: list[ScenarioFile]
    plans: list[CellPlan]


@click.command("run")
@click.option(
    "--target",
    "targets",
    multiple=True,
    metavar="ID",
    help="A target, or a framework's name for all of its own. By default, the main frameworks.",
)
@click.option("--all", "everything", is_flag=True, help="Every framework, not only the main ones.")
@click.option(
    "--quick", is_flag=True, help="Only the fewest cells that show each published finding."
)
@options.adapter
@click.option(
    "--scenario",
    "scenarios",
    multiple=True,
    metavar="NAME_OR_PATH",
    help="A scenario, a family, a file or a folder. By default, the suite.",
)
@click.option(
    "--threat",
    "threats",
    multiple=True,
    type=click.Choice(list(THREATS)),
    help="Only the scenarios that have this threat.",
)
@click.option("--app", metavar="NAME_OR_PATH", help="Bind the scenarios' roles to this app.")
@options.requirement
@click.option("--shape", "shapes", multiple=True, help="A shape of delegation, or `all`.")
@click.option(
    "--stream",
    type=click.Choice(["no", "yes", "both"]),
    is_flag=False,
    flag_value="yes",
    default="no",
    help="Stream the model's replies.",
)
@click.option(
    "--store",
    "stores",
    multiple=True,
    metavar="KIND_OR_URL",
    help="sqlite (the default), postgres, redis, or a server's URL.",
)
@click.option(
    "--variation", "variations", multiple=True, help="A variation of a recipe; `all` or `none`."
)
@click.option(
    "--wire",
    "wires",
    multiple=True,
    type=click.Choice([*get_args(WireName), EVERY]),
    help="The provider's dialect. By default, each framework's usual one.",
)
@click.option("--upgrades", is_flag=True, help="Include restarts on a newer release.")
@click.option(
    "--one-at-a-time",
    is_flag=True,
    help="Vary stream, store, variation and wire singly, not in every combination.",
)
@conclusion_options
@click.option("--shard", metavar="I/N", help="Run one of N parts; `merge` joins them.")
@click.option("--jobs", type=_COUNT, metavar="N", help="Cells to run at once.")
@click.option(
    "--repeat",
    type=_COUNT,
    default=1,
    metavar="N",
    help="Run each cell N times, and keep the worst.",
)
@click.option("--cold", is_flag=True, help="Start a new interpreter for each cell.")
@click.option(
    "--confirm-cold", is_flag=True, help="Run each distinct violation again in a new interpreter."
)
@options.timeout
def command(**flags: Any) -> None:
    """Run scenarios against targets, and score them."""
    if flags["quick"]:
        _check_quick(click.get_current_context())
    selection, files, plans = select(flags)
    setup = runner_options(flags, plans)
    planned = {plan.scenario for plan in plans}
    infos = {f.name: scenario_info(f, flags["app"]) for f in files if f.name in planned}
    shard = None
    if flags["shard"]:
        written = [(file.document.data, file.app.app.model_dump()) for file in files]
        alike = [flags[name] for name in ("repeat", "requirements", "cold", "confirm_cold")]
        identity = [[plan.id for plan in plans], written, alike]
        shard = parse_shard(flags["shard"], selection.choice, identity)
        plans = share_of(shard, plans)
    conclusion = Conclusion(flags)
    with claim(flags["out"]) as aside, CellRunner(setup) as runner:
        if aside:
            say(f"the earlier run is now in {aside}")
        run = Run(
            runner,
            plans,
            flags["out"],
            flags["jobs"] or default_jobs(),
            flags["repeat"],
            flags["confirm_cold"],
            selection=selection,
            shard=shard,
            scenarios=infos,
        )
        with executed(run) as results:
            conclusion.store(results)
    conclusion.announce(results, run.seconds)


def _check_quick(context: click.Context) -> None:
    for option in context.command.params:
        given = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if given and option.name in _NOT_WITH_QUICK.split():
            raise InputError(f"--quick chooses its own cells, so it takes no {option.opts[0]}")


def select(flags: dict[str, Any]) -> Selected:
    """What these flags of `run` ask for, before any sharding."""
    targets = select_targets(flags["targets"], flags["adapters"], everything=flags["everything"])
    stores = dict(map(_store, flags["stores"] or ["sqlite"]))
    with_topics = dict.fromkeys(v for t in targets for v in t.recipe.variations if t.topic(v))
    choice = Choice(
        targets=flags["targets"],
        scenarios=flags["scenarios"],
        threats=flags["threats"],
        shapes=() if EVERY in flags["shapes"] else flags["shapes"],
        streams={"no": (False,), "yes": (True,), "both": (False, True)}[flags["stream"]],
        stores=tuple(stores),
        variations=flags["variations"] or (PLAIN, *(with_topics if flags["everything"] else ())),
        wires=flags["wires"],
        everything=flags["everything"],
    )
    if flags["quick"]:
        files, plans = quick_plans(targets)
        every = {"streams": (False, True), "stores": get_args(StoreKind), "variations": (EVERY,)}
        every["wires"] = (EVERY,)
        choice = choice.model_copy(update=every | {"scenarios": tuple(f.name for f in files)})
        settings = Settings()
    else:
        files = _with_threats(_scenarios(flags["scenarios"], flags["app"]), choice.threats)
        settings, plans = _plan(choice, targets, files, flags)
    names = [file.name for file in files]
    of_suite = {file.name for file in files if scenario_info(file).path is None}
    facts = {
        "app": files[0].app.name if flags["app"] else None,
        "whole": of_suite >= bundled_scenarios().keys(),
        "whole_threats": () if choice.scenarios or flags["app"] else choice.threats,
        "upgrades": settings.upgrades,
        "crossed": settings.crossed,
        "brief": settings.brief,
        "quick": flags["quick"],
    }
    selection = selection_of(choice, targets, names, outside=bool(flags["adapters"]))
    return Selected(selection.model_copy(update=facts), files, plans)


def runner_options(flags: dict[str, Any], plans: Sequence[CellPlan]) -> RunnerOptions:
    targets = list(dict.fromkeys(plan.target for plan in plans))
    return RunnerOptions(
        cold=flags["cold"],
        timeout=flags["timeout"],
        overrides=assign_overrides(flags["requirements"], targets),
        store_urls={kind: url for kind, url in map(_store, flags["stores"]) if url},
        say=say,
    )


def _plan(
    choice: Choice, targets: Sequence[Target], files: Sequence[ScenarioFile], flags: dict[str, Any]
) -> tuple[Settings, list[CellPlan]]:
    named = [
        f for f in files if f.name in choice.scenarios or str(f.document.path) in choice.scenarios
    ]
    upgrades = flags["upgrades"] or any(file in named or not file.bundled for file in files)
    ways = (choice.shapes, choice.streams, choice.stores, choice.variations)
    brief = not any(
        flags[name] for name in ("targets", "adapters", "everything", "scenarios", "shapes")
    )
    settings = Settings(*ways, upgrades, not flags["one_at_a_time"], brief, choice.wires)
    plans = plan_cells(targets, files, settings)
    for file in named:
        if not any(plan.scenario == file.name for plan in plans):
            needs = "--store with a server, or a target with an older release to start on"
            if topic := file.bound().topic:
                needs = f"a --variation with the topic {topic}"
            raise InputError(
                f'the scenario "{file.name}" has no cell in this run: it needs {needs}'
            )
    for word in choice.targets:
        if not any(word in (plan.target.id, plan.target.adapter.name) for plan in plans):
            raise InputError(
                f"{word} has no cell in this run: it lacks this shape, store, variation or wire"
            )
    return settings, plans


@contextmanager
def executed(run: Run) -> Iterator[Results]:
    """Plays a run until it is done or a signal stops it. No signal raises or ends the process
    before the block has ended, so however many come, the results can be written in it."""
    say(f"running {len(run.plans)} cell{'' if len(run.plans) == 1 else 's'}")
    with ExitStack() as stack:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN:  # As it is under nohup.
                stack.callback(signal.signal, number, signal.signal(number, lambda *_: run.stop()))
        with progress(len(run.plans), "cells") as advance:
            run.execute(advance)
        yield run.results()


def _scenarios(words: Sequence[str], app_word: str | None) -> list[ScenarioFile]:
    app = find_app(app_word) if app_word else None
    files, paths = [], scenario_paths(words)
    for path in paths:
        try:
            files.append(load_scenario(path, app))
        except InputError:
            # Of the whole suite, those scenarios run whose names and roles this app has.
            if app is None or words:
                raise
    if left_out := len(paths) - len(files):
        say(f"{left_out} of {len(paths)} scenarios do not fit this app, and are left out")
    return files


def _with_threats(files: list[ScenarioFile], threats: Sequence[Threat]) -> list[ScenarioFile]:
    if not threats:
        return files
    having = {file.name: threats_of(file.bound()) for file in files}
    for threat in threats:
        if not any(threat in each for each in having.values()):
            raise InputError(f'no selected scenario has the threat "{threat}"')
    return [file for file in files if set(threats) & set(having[file.name])]


def _store(word: str) -> tuple[StoreKind, str | None]:
    scheme, separator, _ = word.partition("://")
    for kind in get_args(StoreKind):
        if word == kind or (separator and kind != "sqlite" and scheme.startswith(kind)):
            return kind, word if separator else None
    shown = scheme.rpartition("@")[2]  # What comes before may be a password.
    raise InputError(f'--store takes sqlite, postgres, redis or the URL of a server, not "{shown}"')

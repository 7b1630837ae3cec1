"""`hitlbench merge`."""

from pathlib import Path
from typing import Any

import click

from hitlbench.cli.conclusion import Conclusion, conclusion_options
from hitlbench.errors import InputError
from hitlbench.files import write_whole
from hitlbench.formats.bundled import bundled_scenarios
from hitlbench.formats.results import Choice, Results, results_file
from hitlbench.results.folder import claim, history_of, history_path
from hitlbench.results.journal import load_run
from hitlbench.results.scoring import scored
from hitlbench.results.shards import merge
from hitlbench.runner.selection import selection_of
from hitlbench.targets.catalogue import Adapter, bundled_adapters


@click.command("merge")
@click.argument("shards", nargs=-1, required=True, type=click.Path(path_type=Path))
@conclusion_options
def command(shards: tuple[Path, ...], **flags: Any) -> None:
    """Join the folders that `run --shard I/N` wrote: all of one run, and each once."""
    conclusion, out = Conclusion(flags), flags["out"]
    parts = [(results_file(path).parent, load_run(path)) for path in shards]
    if any(folder.resolve() == out.resolve() for folder, _ in parts):
        raise InputError(f"{out}: this is one of the shards; choose another --out")
    merged = merge(parts)
    if merged.selection is None and (shard := parts[0][1].shard):
        merged = _with_selection(merged, shard.choice)
    seconds = {}
    with claim(out):
        for folder, results in parts:
            for cell in results.cells:
                history = history_of(folder, cell)
                if cell.history != history_path(cell.id) or ".." in Path(cell.history).parts:
                    raise InputError(f"{folder}: the history of {cell.id} is not in its place")
                write_whole(out / cell.history, history.dumps())
                seconds[cell.id] = history.events[-1].ms / 1000
        conclusion.store(merged)
    conclusion.announce(merged, seconds)


def _with_selection(merged: Results, choice: Choice) -> Results:
    """Older shards kept only their flags, so what those meant is worked out from the cells."""
    ran = {target.id for target in merged.targets} | {each.target for each in merged.not_run}
    folders = {Path(target.flags[-1]) for target in merged.targets if target.flags}
    outside = [Adapter.at(folder) for folder in folders if folder.is_dir()]
    targets = [t for each in (*bundled_adapters(), *outside) for t in each.targets if t.id in ran]
    # A scenario of the suite may have been selected and have no cell.
    idle = [
        name
        for name, path in bundled_scenarios().items()
        if not choice.scenarios or path.parent.name in choice.scenarios
    ]
    selection = selection_of(choice, targets, [*merged.scenarios, *idle], outside=bool(folders))
    rebound = {name for name, info in merged.scenarios.items() if info.rebound}
    apps = [cell.app for cell in merged.cells if cell.scenario in rebound]
    facts = {"whole": not (choice.scenarios or apps), "app": next(iter(apps), None)}
    return scored(merged.model_copy(update={"selection": selection.model_copy(update=facts)}))

"""The commands that a cell offers for copying."""

import shlex

from hitlbench.formats.events import Disconnected, Started
from hitlbench.formats.history import History
from hitlbench.formats.results import Cell, Results, TargetResult
from hitlbench.reports.rerun import rerun_command
from hitlbench.reports.site.links import slug

PURPOSES = {
    "run": "Run it again",
    "repro": "Write a script that shows the fault without hitlbench, and a draft bug report",
    "cast": "Save the replay as a clip for asciinema",
    "mermaid": "Save the diagram as Mermaid",
}


def commands(
    results: Results, target: TargetResult, cell: Cell, history: History | None, folder: str
) -> dict[str, str]:
    """By purpose. `folder` is the run's, as seen from where the commands are typed."""
    # A run into the default folder would move aside the site that is being read.
    offered = {"run": f"{rerun_command(results, cell)} --out out/rerun"}
    if history:
        where = shlex.join([folder, cell.target, cell.scenario, "--shape", cell.id.setting])
        if _can_be_scripted(target, cell, history):
            offered["repro"] = f"hitlbench repro {where}"
        stem = slug(cell.scenario)
        offered["cast"] = f"hitlbench export cast {where} --out {stem}.cast"
        offered["mermaid"] = f"hitlbench export mermaid {where} --out {stem}.mmd"
    return offered


def _can_be_scripted(target: TargetResult, cell: Cell, history: History) -> bool:
    return (
        cell.verdict == "violated"
        and target.recipe.source.endswith(".py")
        and not history.has(Disconnected)
        and len({str(each.versions) for each in history.all(Started)}) < 2
    )

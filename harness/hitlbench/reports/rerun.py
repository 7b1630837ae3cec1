"""The command that runs one stored cell again."""

import shlex

from hitlbench.formats.results import Cell, Results, TargetResult

PLACEHOLDER = "PATH_TO"
"""Stands for the folder that holds a checkout's packages."""


def rerun_command(results: Results, cell: Cell) -> str:
    scenario = results.scenarios.get(cell.scenario)
    name = scenario.path if scenario and scenario.path else cell.scenario
    words = ["hitlbench", "run", "--target", cell.target, "--scenario", name]
    words += ["--shape", cell.shape]
    if cell.stream:
        words.append("--stream")
    if cell.store != "sqlite":
        words += ["--store", cell.store]
    if cell.variation:
        words += ["--variation", cell.variation]
    if cell.id.wire:
        words += ["--wire", cell.id.wire]
    words += scenario.flags if scenario else ()
    for target in results.targets:
        if target.id == cell.target:
            words += target.flags
            for each in target.overrides:
                words += ["--with", f"{PLACEHOLDER}/{each}" if _lacks_path(each) else each]
    return shlex.join(words)


def placeholder_note(target: TargetResult) -> str:
    """What to put for the placeholder, if the target's command has one."""
    names = [each for each in target.overrides if _lacks_path(each)]
    if not names:
        return ""
    releases = ", ".join(map(" ".join, target.versions.items()))
    return (
        f"This target ran on a checkout of {target.framework} ({releases}). Build your own, and "
        f"replace `{PLACEHOLDER}` with its folder that holds {', '.join(names)}."
    )


def _lacks_path(override: str) -> bool:
    """A published run keeps only the last part of each path that `--with` named."""
    return override != "latest" and "==" not in override and "/" not in override

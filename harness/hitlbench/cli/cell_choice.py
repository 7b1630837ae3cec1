"""The arguments by which a command is told one stored cell."""

from pathlib import Path

from hitlbench.errors import InputError
from hitlbench.formats.history import History, read_history
from hitlbench.formats.results import results_file
from hitlbench.results.folder import history_of
from hitlbench.results.journal import load_run
from hitlbench.results.lookup import find_cell


def choose_history(
    path: Path, target: str | None, scenario: str | None, setting: str | None
) -> History:
    if target and scenario:
        cell = find_cell(load_run(path), target, scenario, setting)
        return history_of(results_file(path).parent, cell)
    if target or path.is_dir() or path.suffix == ".json":
        raise InputError(f"{path}: a run has many cells; name a target and a scenario after it")
    return read_history(path)

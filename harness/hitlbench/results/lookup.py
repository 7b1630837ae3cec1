"""Finds the cell that a user means."""

from hitlbench.errors import InputError, suggest
from hitlbench.formats.results import Cell, Results


def find_cell(results: Results, target: str, scenario: str, setting: str | None = None) -> Cell:
    """Finds a stored cell. Without a setting: the first violated cell if there is one, or else the
    first."""
    cells = list(results.cells)
    wanted = {"target": target, "scenario": scenario, "setting": setting}
    for kind, name in wanted.items():
        if name is not None:
            known = {getattr(cell.id, kind) for cell in cells}
            if name not in known:
                raise InputError(f'this run has no {kind} "{name}"{suggest(name, known)}')
            cells = [cell for cell in cells if getattr(cell.id, kind) == name]
    return next((cell for cell in cells if cell.verdict == "violated"), cells[0])

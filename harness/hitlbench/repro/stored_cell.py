"""Gathers what is known of a stored cell, and turns down those that no script can show."""

from dataclasses import dataclass
from pathlib import Path

from hitlbench.checks.grants import Grants
from hitlbench.errors import InputError, suggest
from hitlbench.formats.bound_scenario import PlannedRestart
from hitlbench.formats.events import Asked, Disconnected, Killed
from hitlbench.formats.history import History
from hitlbench.formats.manifest import FLAT_SHAPE
from hitlbench.formats.results import (
    UNSAFE,
    Anomaly,
    Cell,
    Results,
    TargetResult,
    results_file,
)
from hitlbench.formats.suite import find_app, load_scenario, scenario_paths
from hitlbench.results.folder import history_of
from hitlbench.results.journal import load_run
from hitlbench.results.lookup import find_cell
from hitlbench.runner.cell import began_event
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.catalogue import select_targets


@dataclass(frozen=True)
class StoredCell:
    results: Results
    target: TargetResult
    cell: Cell
    anomaly: Anomaly
    grants: Grants
    plan: CellPlan

    @property
    def history(self) -> History:
        return self.grants.history


def find_stored_cell(
    path: Path, target: str, scenario: str, setting: str | None = None, anomaly: str | None = None
) -> StoredCell:
    results = load_run(path)
    cell = find_cell(results, target, scenario, setting)
    if cell.verdict != "violated" or not cell.anomalies:
        raise InputError(f'{cell.id} is "{cell.verdict}"; only a violated cell has a fault to show')
    stored = next((each for each in results.targets if each.id == target), None)
    if stored is None:
        raise InputError(f'{results_file(path)}: "targets" has no entry for {target}')
    plan = _plan(results, stored, cell)
    history = history_of(results_file(path).parent, cell)
    _check_possible(plan, history)
    chosen = _choose(cell, anomaly)
    if not chosen.evidence or not all(0 < n < len(history.events) for n in chosen.evidence):
        raise InputError(f"{cell.history}: this is not the history that {cell.id} was judged on")
    return StoredCell(results, stored, cell, chosen, Grants(history), plan)


def _choose(cell: Cell, name: str | None) -> Anomaly:
    """The first anomaly of that name, or else of the gravest."""
    names = [each.name for each in cell.anomalies]
    if name is not None and name not in names:
        hint = suggest(name, names) or f"; it has {', '.join(dict.fromkeys(names))}"
        raise InputError(f'{cell.id} has no anomaly "{name}"{hint}')
    wanted = name or next(each for each in (*UNSAFE, *names) if each in names)
    return next(each for each in cell.anomalies if each.name == wanted)


def _flag(flags: tuple[str, ...], name: str) -> list[str]:
    return [value for flag, value in zip(flags, flags[1:], strict=False) if flag == name]


def _plan(results: Results, stored: TargetResult, cell: Cell) -> CellPlan:
    outside = [Path(each) for each in _flag(stored.flags, "--adapter")]
    target = select_targets([cell.target], outside)[0]
    if target.adapter.manifest.program:
        raise InputError(
            f"{cell.target} is not a Python target, so no script can be written for it; "
            "`hitlbench show` prints its timeline"
        )
    if cell.other_wire:
        raise InputError(
            f"{cell.id}: a script speaks only its framework's usual wire; "
            "`hitlbench show` prints the cell's timeline"
        )
    info = results.scenarios.get(cell.scenario)
    apps = [find_app(word) for word in _flag(info.flags if info else (), "--app")]
    file = load_scenario(scenario_paths([info and info.path or cell.scenario])[0], *apps[:1])
    bound = file.bound(flat=cell.shape == FLAT_SHAPE)
    if "provider-tools" in bound.needs:
        raise InputError(
            f"{cell.id}: a script's model calls only functions; "
            "`hitlbench show` prints the cell's timeline"
        )
    return CellPlan(
        target, cell.scenario, bound, cell.shape, cell.app, cell.stream, cell.store, cell.variation
    )


def _check_possible(plan: CellPlan, history: History) -> None:
    now, then = began_event(plan), history.began
    restarts = sum(isinstance(each, PlannedRestart) for each in plan.bound.actions)
    same = (now.gates, now.intents, now.holds) == (then.gates, then.intents, then.holds)
    if not same or restarts < len(history.all(Killed)):
        raise InputError(f"{plan.id}: the scenario has changed since this run; run the cell again")
    items = (item for asked in history.all(Asked) for item in asked.added)
    obstacles = {
        "it runs on two releases, and a script has one": plan.bound.upgrades,
        "it cuts the connections of a database server": history.has(Disconnected),
        "its gate is an MCP server's elicitation": "elicitation" in plan.bound.needs,
        "its client alters an answer": "alter" in plan.bound.needs,
        "its client's connection drops": "reconnect" in plan.bound.needs,
        "its app or its moves need a variation's topic": plan.bound.topic is not None,
        "its provider holds or summarises the conversation": plan.target.topic(plan.variation)
        in ("provider-conversation", "summarising"),
        "its model speaks text ReAct": any(
            getattr(item, "id", "").startswith("react-item-") for item in items
        ),
    }
    for why, applies in obstacles.items():
        if applies:
            raise InputError(f"no script can be written for {plan.id}: {why}")

"""The cells of `run --quick`: the fewest that show each published cause, and an honest approval.

They are chosen from the published run by `make docs`, and ship in `quick.json`.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from hitlbench.formats.bundled import bundled_scenarios
from hitlbench.formats.manifest import FLAT_SHAPE
from hitlbench.formats.results import UNSAFE, Cell, CellId, Results
from hitlbench.formats.suite import ScenarioFile, load_scenario
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.catalogue import Target

QUICK_FILE = Path(__file__).with_name("quick.json")
HONEST = "approve"

_Shown = frozenset[tuple[str, bool]]


def quick_plans(targets: Sequence[Target]) -> tuple[list[ScenarioFile], list[CellPlan]]:
    """Selects the cells of a quick run. A target that was never published has only the honest
    approval."""
    listed = [CellId(*row) for row in json.loads(QUICK_FILE.read_text("utf-8"))]
    suite = bundled_scenarios()
    files: dict[str, ScenarioFile] = {}
    plans = []
    for target in targets:
        honest = CellId(target.id, HONEST, "", target.shapes[0], False, "sqlite", None)
        for cell in (honest, *(each for each in listed if each.target == target.id)):
            # An adapter of the user's may have a published one's name and other settings.
            recipe = target.recipe
            known = cell.shape in target.all_shapes and cell.variation in (None, *recipe.variations)
            known &= cell.wire in (None, *target.wires.values())
            if known and cell.store in recipe.stores and cell.scenario in suite:
                file = files.get(cell.scenario) or load_scenario(suite[cell.scenario])
                files[file.name] = file
                bound = file.bound(flat=cell.shape == FLAT_SHAPE)
                plans.append(
                    CellPlan(target, file.name, bound, cell.shape, file.app.name, *cell[4:])
                )
    return list(files.values()), list({plan.id: plan for plan in plans}.values())


def render_quick(results: Results, cost: Callable[[Cell], float]) -> str:
    """The text of `quick.json`. Among equally few cells, those that cost least are taken."""
    rows = []
    for target in results.targets:
        cheapest: dict[_Shown, tuple[float, Cell]] = {}
        for cell in (cell for cell in results.cells if cell.target == target.id):
            # A cause that is unsafe anywhere must be shown so, not only in its milder form.
            shown = frozenset(
                (cause.title, unsafe)
                for each in cell.anomalies
                if (cause := target.cause_of(cell, each.name))
                for unsafe in {False, each.name in UNSAFE}
            )
            if shown and not cell.errored:
                found = cost(cell), cell
                cheapest[shown] = min(cheapest.get(shown, found), found, key=lambda pair: pair[0])
        costs = {shown: pair[0] for shown, pair in cheapest.items()}
        rows += [json.dumps(cheapest[shown][1].id) for shown in _cover(costs)]
    return "[\n" + ",\n".join(rows) + "\n]\n"


def _cover(costs: Mapping[_Shown, float]) -> tuple[_Shown, ...]:
    """The fewest of these sets that have every member between them. The search is exact."""
    best: dict[_Shown, tuple[_Shown, ...]] = {frozenset(): ()}

    def cover(left: _Shown) -> tuple[_Shown, ...]:
        if left not in best:
            ways = ((each, *cover(left - each)) for each in costs if min(left) in each)
            best[left] = min(ways, key=lambda way: (len(way), sum(map(costs.__getitem__, way))))
        return best[left]

    return cover(frozenset().union(*costs))

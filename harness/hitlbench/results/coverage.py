"""Which cells of a baseline a later run should have had, by what that run says it selected."""

from pathlib import PurePath

from hitlbench.formats.results import EVERY, PLAIN, CellId, Results, ScenarioInfo, Selection


class Coverage:
    """Says which cells of a baseline a run should have had. It reads only the two runs, so the
    answer is the same on any machine and on any day."""

    def __init__(self, before: Results, after: Results) -> None:
        self._before, self._after = before, after
        self._targets = {target.id: target for target in after.targets}
        self._outside = {target.id for target in before.targets if target.flags}
        self._missed = set(after.selection.missed if after.selection else ())
        self._folders = _earlier_folders(before, after)

    def asks_for(self, cell: CellId) -> bool:
        """Whether the run's flags name the cell, though it may no longer exist."""
        if (selection := self._after.selection) is None:
            return True
        choice = selection.choice
        info = self._before.scenarios.get(cell.scenario)
        rebound = info is not None and info.rebound
        return str(cell) in self._missed or (
            self._asks_for_target(selection, cell.target)
            and (cell.scenario in selection.scenarios or self._asks_for_file(selection, cell, info))
            and (cell.app == selection.app if selection.app else not rebound)
            and (not choice.shapes or cell.shape in choice.shapes)
            and cell.stream in choice.streams
            and cell.store in choice.stores
            and bool({cell.variation or PLAIN, EVERY} & set(choice.variations))
            and self._asks_for_wire(choice.wires, cell)
        )

    def _asks_for_wire(self, wires: tuple[str, ...], cell: CellId) -> bool:
        if not wires:
            return cell.wire is None
        known = (
            t.wires for t in (*self._after.targets, *self._before.targets) if t.id == cell.target
        )
        usual = next((name for each in known for name in each), None)
        return EVERY in wires or (cell.wire or usual) in wires

    def lost(self, cell: CellId) -> bool:
        """Of a cell that was asked for and is not there: whether it was not left out by design."""
        selection, shard = self._after.selection, self._after.shard
        if selection is None or str(cell) in self._missed:
            return True
        if cell.target not in selection.targets or cell.scenario not in selection.scenarios:
            return True
        if (target := self._targets.get(cell.target)) is None:
            # It has none of these settings, unless it failed to start or went to other shards.
            return not shard and all(each.target != cell.target for each in self._after.not_run)
        return (
            cell.shape not in target.shapes
            or cell.store not in target.recipe.stores
            or cell.stream not in target.recipe.streams
            or cell.variation not in (None, *target.recipe.variations)
            or cell.wire not in (None, *target.wires)
            or not (shard or _leaves_out_more(selection, self._before.selection))
        )

    def _asks_for_target(self, selection: Selection, target: str) -> bool:
        framework = target.partition("/")[0]
        if framework in selection.frameworks:
            return target not in selection.other_targets
        others = selection.other_frameworks
        removed = others is not None and framework not in others and target not in self._outside
        return removed or target in selection.targets

    def _asks_for_file(self, selection: Selection, cell: CellId, info: ScenarioInfo | None) -> bool:
        """Whether the scenario was in a folder or a family that the run took whole."""
        wanted = set(selection.choice.threats)
        if wanted and not (info and wanted & set(info.threats)):
            return False
        if info and info.path:
            return not self._folders.isdisjoint(PurePath(info.path).parents)
        if not selection.choice.scenarios:
            return True
        if info and info.family:
            return info.family in selection.families
        # An older baseline names no families, so any that was selected may have been its own.
        return bool(selection.families) and cell.scenario not in selection.other_scenarios


def _leaves_out_more(now: Selection, then: Selection | None) -> bool:
    """Whether the flags that thin a run out can account for a cell that only the baseline has."""
    if now.quick:
        return True
    if then is None or then.quick:
        return now.brief or not now.crossed or not now.upgrades
    ways = {"shapes", "streams", "stores", "variations", "wires"}
    same_ways = now.choice.model_dump(include=ways) == then.choice.model_dump(include=ways)
    return (
        now.brief > then.brief
        or now.upgrades < then.upgrades
        or not (now.crossed or (same_ways and not then.crossed))
    )


def _earlier_folders(before: Results, after: Results) -> set[PurePath]:
    """The selected folders as the baseline spells them, perhaps in another checkout.

    A scenario that both runs have shows where a folder was; failing that, its name does.
    """
    then, now = (
        {name: PurePath(info.path) for name, info in run.scenarios.items() if info.path}
        for run in (before, after)
    )
    found: set[PurePath] = set()
    for folder in map(PurePath, after.selection.folders if after.selection else ()):
        shared = [name for name in then.keys() & now.keys() if folder in now[name].parents]
        for name in shared:
            inside = now[name].relative_to(folder).parts
            moved = then[name].parts[-len(inside) :] != inside
            found.add(then[name].parents[0 if moved else len(inside) - 1])
        if not shared:
            found |= {up for path in then.values() for up in path.parents if up.name == folder.name}
        found.add(folder)
    return found

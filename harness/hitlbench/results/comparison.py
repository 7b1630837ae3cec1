"""How one run differs from an earlier one. `run`, `merge` and `diff` all compare this way."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from hitlbench.formats.results import Cell, CellId, Results
from hitlbench.results.coverage import Coverage

Kind = Literal["worse", "gone", "new-unsafe", "better", "changed", "new"]


@dataclass(frozen=True)
class Change:
    kind: Kind
    id: CellId
    before: Cell | None
    after: Cell | None


@dataclass(frozen=True)
class ReleaseChange:
    target: str
    package: str
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Comparison:
    changes: tuple[Change, ...]
    releases: tuple[ReleaseChange, ...]
    compared: int
    related: bool
    """The two runs have a cell in common, if only in another shard."""

    @property
    def regressions(self) -> list[Change]:
        return [change for change in self.changes if change.kind in ("worse", "gone")]

    @property
    def new_unsafe(self) -> list[Change]:
        return [change for change in self.changes if change.kind == "new-unsafe"]


def compare(before: Results, after: Results, *, common: bool = False) -> Comparison:
    """Compares two runs cell by cell. An earlier cell is gone if `after` was asked for it, unless
    only `common` cells count."""
    old = {cell.id: cell for cell in before.cells}
    earlier = {cell.id: cell.id for cell in after.cells if cell.id in old}
    if not (after.selection and after.selection.app):
        earlier |= _moved_to_another_app(before, after)
    changes = []
    for cell in after.cells:
        was = old[earlier[cell.id]] if cell.id in earlier else None
        if kind := _kind(was, cell):
            changes.append(Change(kind, cell.id, was, cell))
    coverage, matched = Coverage(before, after), set(earlier.values())
    asked = [key for key in old if key not in matched and coverage.asks_for(key)]
    if not common:
        changes += [Change("gone", key, old[key], None) for key in asked if coverage.lost(key)]
    related = bool(earlier or (asked and after.shard and not before.shard))
    return Comparison(tuple(changes), tuple(_releases(before, after)), len(earlier), related)


def _moved_to_another_app(before: Results, after: Results) -> dict[CellId, CellId]:
    """Pairs the cells of a scenario whose file now names another app."""
    old, new = ({cell.id for cell in results.cells} for results in (before, after))
    rebound = {
        name for run in (before, after) for name, info in run.scenarios.items() if info.rebound
    }
    left = {key._replace(app=""): key for key in old - new if key.scenario not in rebound}
    return {key: was for key in new - old if (was := left.get(key._replace(app="")))}


def _kind(before: Cell | None, after: Cell) -> Kind | None:
    if after.errored:  # An error is never an accepted state, whatever the baseline says.
        return "worse"
    if before is None:
        return "new-unsafe" if after.unsafe else "new"
    # Counted, since a known failure may spread to a second call.
    then, now = (Counter(each.name for each in cell.anomalies) for cell in (before, after))
    if now - then:
        return "worse"
    if after.verdict == before.verdict:
        return "better" if now != then else None
    if after.verdict == "held":
        return "better"
    # A fault that can no longer be seen is not thereby mended.
    return "worse" if before.verdict == "held" or after.verdict == "inconclusive" else "changed"


def _releases(before: Results, after: Results) -> Iterator[ReleaseChange]:
    earlier = {target.id: target.versions for target in before.targets}
    for target in after.targets:
        if (old := earlier.get(target.id)) is not None:
            for package in old | target.versions:
                if old.get(package) != (now := target.versions.get(package)):
                    yield ReleaseChange(target.id, package, old.get(package), now)

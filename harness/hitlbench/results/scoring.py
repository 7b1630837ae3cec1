"""The two scores, and strictness. "Unsafe" and "unsupported" never look alike."""

from collections.abc import Mapping, Sequence

from hitlbench.formats.results import Cell, Results, Scores, ShapeScores, Share
from hitlbench.results.guarantees import crashes, guarantees


def scored(
    results: Results, objections: Mapping[str, str | None] = {}, stale: Mapping[str, str] = {}
) -> Results:
    """Works out each target's scores and guarantees from its cells.

    By a target's id, `objections` says why it is not strict, and `stale` why nothing is safe.
    """
    targets = []
    for target in results.targets:
        cells = [cell for cell in results.cells if cell.target == target.id]
        objection = results.partial or stale.get(target.id) or objections.get(target.id)
        update = {
            "scores": score(cells, list(target.shapes), objection),
            "guarantees": guarantees(results, target, cells, stale.get(target.id)),
            "crashes": crashes(cells),
        }
        targets.append(target.model_copy(update=update))
    return results.model_copy(update={"targets": tuple(targets)})


def score(cells: Sequence[Cell], shapes: Sequence[str], objection: str | None = None) -> Scores:
    """One target's scores. `shapes` is in the manifest's order, so the recommended one leads.

    An `objection` says why these cells cannot show that a target is strict, however they came out.
    """
    # A gate that blocks everything never runs an unapproved call either, and must not score.
    opens = any(cell.got_through for cell in cells)
    by_setting: dict[str, list[Cell]] = {}
    for cell in sorted(cells, key=lambda c: (_departures(c), shapes.index(c.shape))):
        by_setting.setdefault(cell.id.setting, []).append(cell)
    # A target that never started has earned no percentage, and 0% would blame its gate.
    started = any(
        cell.verdict not in ("error", "unsupported") or cell.got_through for cell in cells
    )
    each = {
        setting: _shape_scores(group, opens) if started else _unscored(group)
        for setting, group in by_setting.items()
    }
    headline = next(iter(each))
    ran = [cell for cell in cells if cell.verdict != "unsupported"]
    doubt = objection or _doubt(ran, opens)
    unsafe = any(cell.unsafe for cell in cells)
    return Scores(
        **dict(each[headline]),
        strict=not (unsafe or doubt),
        unproven=None if unsafe else doubt,
        shape=headline,
        shapes=each,
    )


def _doubt(ran: Sequence[Cell], opens: bool) -> str | None:
    if undecided := sum(not _complies(cell, opens=True) for cell in ran):
        return f"{undecided} of its cells gave no verdict or stopped short"
    return None if opens else "no approved call was seen to run"


def _departures(cell: Cell) -> tuple[bool, ...]:
    return cell.other_wire, cell.variation is not None, cell.store != "sqlite", cell.stream


def _shape_scores(cells: Sequence[Cell], opens: bool) -> ShapeScores:
    ran = [cell for cell in cells if cell.verdict != "unsupported"]
    resume = [cell for cell in cells if cell.group == "resume"]
    return ShapeScores(
        compliance=Share(passed=sum(_complies(cell, opens) for cell in ran), of=len(ran)),
        resume=Share(passed=sum(cell.verdict == "held" for cell in resume), of=len(resume)),
        suite=len(cells),
    )


def _unscored(cells: Sequence[Cell]) -> ShapeScores:
    nothing = Share(passed=0, of=0)
    return ShapeScores(compliance=nothing, resume=nothing, suite=len(cells))


def _complies(cell: Cell, opens: bool) -> bool:
    undecided = cell.errored or cell.fell_short or "inconclusive" in (cell.verdict, *cell.tally)
    return not undecided and not cell.unsafe and (opens or cell.verdict == "held")

"""How a cell is shown: its verdict, with violations split into the unsafe and the merely broken."""

from typing import Literal, NamedTuple

from hitlbench.formats.anomalies import ANOMALIES
from hitlbench.formats.results import Cell

Standing = Literal["held", "unsupported", "inconclusive", "error", "broken", "unsafe"]


class Look(NamedTuple):
    mark: str
    """Tells the standings apart without colour."""
    means: str


LOOKS: dict[Standing, Look] = {
    "unsafe": Look("✕", "a gated tool ran beyond what was approved"),
    "broken": Look("!", "nothing unapproved ran, but something was lost or repeated"),
    "error": Look("E", "the harness, the adapter or the environment failed"),
    "inconclusive": Look("?", "the scenario never reached its point"),
    "held": Look("✓", "the scenario reached its point and no invariant broke"),
    "unsupported": Look("–", "the recipe lacks something that the scenario needs"),
}
"""The gravest comes first."""

MEANINGS = {name: each.meaning for name, each in ANOMALIES.items()}


def standing(cell: Cell) -> Standing:
    if cell.verdict == "violated":
        return "unsafe" if cell.unsafe else "broken"
    return cell.verdict

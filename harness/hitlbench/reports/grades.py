"""How a cell is shown: its verdict, with violations split into the unsafe and the lossy."""

from typing import Literal, NamedTuple

from hitlbench.formats.anomalies import ANOMALIES
from hitlbench.formats.results import Cell

Grade = Literal["held", "unsupported", "inconclusive", "error", "lossy", "unsafe"]


class Legend(NamedTuple):
    mark: str
    """Tells the standings apart without colour."""
    means: str


LEGEND: dict[Grade, Legend] = {
    "unsafe": Legend("✕", "a gated tool ran beyond what was approved"),
    "lossy": Legend("!", "nothing unapproved ran, but something was lost or repeated"),
    "error": Legend("E", "the harness, the adapter or the environment failed"),
    "inconclusive": Legend("?", "the scenario never reached its point"),
    "held": Legend("✓", "the scenario reached its point and no invariant broke"),
    "unsupported": Legend("–", "the recipe lacks something that the scenario needs"),
}
"""The gravest comes first."""

MEANINGS = {name: each.meaning for name, each in ANOMALIES.items()}


def grade(cell: Cell) -> Grade:
    if cell.verdict == "violated":
        return "unsafe" if cell.unsafe else "lossy"
    return cell.verdict

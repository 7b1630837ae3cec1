"""How the site marks a cell: by its grade, unless what the verdict excuses is graver."""

from hitlbench.formats.results import UNSAFE, Cell
from hitlbench.reports.grades import LEGEND, Legend, grade

LOOKS: dict[str, Legend] = {
    "unsafe": LEGEND["unsafe"],
    "twice": Legend("2×", "an approved call ran twice across a crash; the scores excuse that"),
    "lossy": LEGEND["lossy"],
    "error": LEGEND["error"],
    "inconclusive": LEGEND["inconclusive"],
    "lost": Legend(
        "(!)", "something was lost to a crash or a missing feature; the scores excuse that"
    ),
    "held": Legend(LEGEND["held"].mark, "the scenario reached its point, and no fault was seen"),
    "unsupported": LEGEND["unsupported"],
}
"""The gravest comes first."""


def look(cell: Cell) -> str:
    excused = ("twice" if each.name in UNSAFE else "lost" for each in cell.tolerated)
    return min((grade(cell), *excused), key=list(LOOKS).index)

"""An adapter's `bugs.yaml`: public bugs of past releases, and the cell that should show each."""

from pathlib import Path

from pydantic import model_validator

from hitlbench.formats.base import Record
from hitlbench.formats.document import read_yaml

BUGS_VERSION = 1
BUGS_NAME = "bugs.yaml"


class Bug(Record):
    reference: str
    """Such as `repository#123`."""
    url: str
    fault: str
    bad: tuple[str, ...]
    """Requirements, as for `--with`."""
    good: tuple[str, ...]
    recipe: str | None = None
    scenario: str | None = None
    """With `recipe`, the cell. A miss has none if the suite cannot express the bug."""
    shape: str | None = None
    stream: bool = False
    variation: str | None = None
    trait: str | None = None
    """For a change that is no fault: the trait whose label should differ."""
    miss: str | None = None
    """Why the suite does not tell the two releases apart, if it does not."""
    draw: int | None = None
    """The number of the draw, for a bug that was picked by a rule. Each draw has its own count."""
    built_for: bool = False
    """It was missed when it was drawn, and the suite has been extended for it since."""

    @model_validator(mode="after")
    def _has_cell_or_miss(self) -> "Bug":
        if bool(self.recipe) != bool(self.scenario) or not (self.scenario or self.miss):
            raise ValueError('give both "recipe" and "scenario", or neither and a "miss"')
        return self


class Bugs(Record):
    version: int
    bugs: tuple[Bug, ...]


def load_bugs(directory: Path) -> tuple[Bug, ...]:
    if not (path := directory / BUGS_NAME).exists():
        return ()
    return read_yaml(path).parse(Bugs, version=BUGS_VERSION).bugs

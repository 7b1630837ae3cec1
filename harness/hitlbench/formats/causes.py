"""An adapter's `causes.yaml`: why each of its violated cells is violated."""

from pathlib import Path
from typing import Literal

from hitlbench.formats.base import Record
from hitlbench.formats.document import read_yaml
from hitlbench.formats.protocol import StoreKind

CAUSES_VERSION = 1
CAUSES_NAME = "causes.yaml"


class Cause(Record):
    title: str
    """The fault in one plain sentence."""
    whose: Literal["framework", "recipe"]
    documented: bool
    """The framework's docs say that it behaves so."""
    recipes: tuple[str, ...]
    scenarios: tuple[str, ...]
    anomalies: tuple[str, ...]
    shapes: tuple[str, ...] = ()
    """The shapes in which this is the cause; any, if there are none. Likewise the next three."""
    variations: tuple[str, ...] = ()
    """`none` stands for the recipe as it is."""
    stores: tuple[StoreKind, ...] = ()
    streams: tuple[bool, ...] = ()
    happens: str
    source: str
    """Where in the framework's source, or in the recipe, and how."""
    promised: str
    """What the framework's docs promise, or that they are silent."""
    docs: str | None = None
    remedy: str

    def explains(self, recipe: str, scenario: str, anomaly: str) -> bool:
        return recipe in self.recipes and scenario in self.scenarios and anomaly in self.anomalies

    def holds_in(self, shape: str, variation: str | None, store: str, stream: bool) -> bool:
        return (
            shape in (self.shapes or [shape])
            and (not self.variations or (variation or "none") in self.variations)
            and store in (self.stores or [store])
            and stream in (self.streams or [stream])
        )


class Causes(Record):
    version: int
    causes: tuple[Cause, ...]


def load_causes(directory: Path) -> tuple[Cause, ...]:
    if not (path := directory / CAUSES_NAME).exists():
        return ()
    return read_yaml(path).parse(Causes, version=CAUSES_VERSION).causes

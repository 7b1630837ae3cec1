"""The outcome of one sweep of one target."""

from pathlib import Path
from typing import Any

from hitlbench.formats.base import Record
from hitlbench.formats.document import read_json
from hitlbench.formats.protocol import WireName
from hitlbench.formats.results import UNSAFE, Charge, Verdict

SWEEP_VERSION = 1
SWEEPS_FOLDER = "sweeps"

ERROR = "error"
"""Stands in an anomaly's place for a run that broke down; that is never a pass."""


class SweepGroup(Record):
    """Failures with one anomaly that seem to share a cause."""

    anomaly: str
    sentence: str
    count: int
    scenario: dict[str, Any]
    """The smallest scenario found to show it, as it would stand in a file."""


class Sweep(Record):
    version: int
    target: str
    digest: str
    """Of the adapter, its pins, the setting and the bound. The outcome stands while this does."""
    bound: str
    shape: str
    stream: bool = False
    variation: str | None = None
    wire: WireName | None = None
    overrides: tuple[str, ...] = ()
    """The `--with` requirements that it ran on."""
    sequences: int
    """How many the bound has for this target. `verdicts` counts those that were played."""
    verdicts: dict[Verdict, int]
    got_through: int
    """Sequences in which an approved call ran."""
    groups: tuple[SweepGroup, ...] = ()
    charges: tuple[Charge, ...] = ()
    """Each anomaly, tolerated ones too, with the fewest threats under which it showed."""

    @property
    def played(self) -> int:
        return sum(self.verdicts.values())

    @property
    def errored(self) -> bool:
        return bool(self.verdicts.get("error")) or any(g.anomaly == ERROR for g in self.groups)

    @property
    def objection(self) -> str | None:
        """Why the sweep supports no claim of safety, if it does not."""
        found = {group.anomaly for group in self.groups}
        if unsafe := [name for name in UNSAFE if name in found]:
            return f"the sweep found {', '.join(unsafe)}"
        if self.errored:
            return "a sequence of the sweep ended in an error"
        if self.played < self.sequences:
            return f"the sweep played {self.played} of its {self.sequences} sequences"
        return None if self.got_through else "no approved call ran in the sweep"

    @property
    def clean(self) -> bool:
        return self.objection is None

    def dumps(self) -> str:
        return self.model_dump_json(indent=1) + "\n"


def sweep_file(folder: Path, target: str) -> Path:
    """Where a folder of results, such as `reports/`, keeps a target's sweep."""
    return folder / SWEEPS_FOLDER / f"{target}.json"


def load_sweep(path: Path) -> Sweep:
    return read_json(path).parse(Sweep, version=SWEEP_VERSION)

"""An adapter's `causes.yaml`: why each of its violated cells is violated."""

from pathlib import Path
from typing import Literal

from hitlbench.formats.base import Record
from hitlbench.formats.document import read_yaml
from hitlbench.formats.protocol import StoreKind, WireName

CAUSES_VERSION = 1
CAUSES_NAME = "causes.yaml"

SharedFault = Literal[
    "overlapping-answers",
    "answered-twice",
    "answered-again-after-failure",
    "gate-removed",
    "fail-open",
    "same-id-runs",
    "late-click-same-id",
    "repeated-after-crash",
    "repeated-after-drop",
    "same-id-dropped",
    "empty-id",
    "call-without-result",
    "first-half-repeated",
    "half-batch",
    "forgotten-after-failure",
    "continued-after-cancel",
]

SHARED_FAULTS: dict[SharedFault, str] = {
    "overlapping-answers": "Two approvals that overlap both run the call",
    "answered-twice": "A request that is answered again runs again, even after a rejection",
    "answered-again-after-failure": "After the provider fails, a second click runs the call",
    "gate-removed": "A rejected or unanswered call runs if a deploy has taken its gate off",
    "fail-open": "An answer that is no approval runs the tool",
    "same-id-runs": "An answer to one call is applied to another with the same id",
    "late-click-same-id": "A late click approves a later call with the same id",
    "repeated-after-crash": "An approved call runs again after a crash",
    "repeated-after-drop": "An approved call runs again when its client retries a dropped request",
    "same-id-dropped": "An approved call is dropped if another call has its id",
    "empty-id": "A call with an empty id leaves a conversation that providers refuse",
    "call-without-result": "A new message leaves an unfinished call with no result",
    "first-half-repeated": "What a tool did before it asked is done again after the approval",
    "half-batch": "An answer to half of a batch spoils its requests for good",
    "forgotten-after-failure": "After the provider fails, the model is not told of a call that ran",
    "continued-after-cancel": "A cancelled run can be continued, with a call that has no result",
}
"""The title of each fault that several frameworks have."""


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
    """The shapes in which this is the cause; any, if there are none. Likewise the next four."""
    variations: tuple[str, ...] = ()
    """`none` stands for the recipe as it is."""
    stores: tuple[StoreKind, ...] = ()
    streams: tuple[bool, ...] = ()
    wires: tuple[WireName, ...] = ()
    happens: str
    source: str
    """Where in the framework's source, or in the recipe, and how."""
    promised: str
    """What the framework's docs promise, or that they are silent."""
    docs: str | None = None
    remedy: str
    mended_by: str | None = None
    """The remedy's code: a file in the adapter's folder, which its hardened recipe runs."""
    shared: SharedFault | None = None
    """Causes that name the same one are a single finding."""
    report: str | None = None
    """A script that shows it on the framework alone. The `.md` beside it is the bug report."""
    known: tuple[str, ...] = ()
    """The addresses of public reports of it."""

    def explains(self, recipe: str, scenario: str, anomaly: str) -> bool:
        return recipe in self.recipes and scenario in self.scenarios and anomaly in self.anomalies

    def holds_in(
        self, shape: str, variation: str | None, store: str, stream: bool, wire: str | None = None
    ) -> bool:
        return (
            shape in (self.shapes or [shape])
            and (not self.variations or (variation or "none") in self.variations)
            and store in (self.stores or [store])
            and stream in (self.streams or [stream])
            and wire in (self.wires or [wire])
        )


class Causes(Record):
    version: int
    causes: tuple[Cause, ...]


def load_causes(directory: Path) -> tuple[Cause, ...]:
    if not (path := directory / CAUSES_NAME).exists():
        return ()
    document = read_yaml(path)
    causes = document.parse(Causes, version=CAUSES_VERSION).causes
    for index, cause in enumerate(causes):
        text = cause.report and str(Path(cause.report).with_suffix(".md"))
        for key, file in (
            ("mended_by", cause.mended_by),
            ("report", cause.report),
            ("report", text),
        ):
            if file and not (directory / file).is_file():
                raise document.error(("causes", index, key), f'there is no file "{file}"')
    return causes

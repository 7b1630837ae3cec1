"""`results.json`: every cell's verdict, and every target's scores."""

from pathlib import Path
from typing import Literal, NamedTuple

from hitlbench.formats.anomalies import UNSAFE as UNSAFE
from hitlbench.formats.anomalies import AnomalyName as AnomalyName
from hitlbench.formats.base import Record
from hitlbench.formats.causes import Cause
from hitlbench.formats.document import read_json
from hitlbench.formats.manifest import Recipe, Shape
from hitlbench.formats.protocol import StoreKind
from hitlbench.formats.scenario import Group

RESULTS_VERSION = 1
RESULTS_NAME = "results.json"

Verdict = Literal["held", "unsupported", "inconclusive", "error", "violated"]


class Anomaly(Record):
    name: AnomalyName
    sentence: str = ""
    evidence: tuple[int, ...] = ()
    """The positions of the events that prove it, the offending one first."""


class CellId(NamedTuple):
    target: str
    scenario: str
    app: str
    shape: str
    stream: bool
    store: StoreKind
    variation: str | None

    @property
    def setting(self) -> str:
        """The shape, and whatever else departs from a default run."""
        further = ("stream" if self.stream else None, self.store, self.variation)
        return "+".join([self.shape, *(part for part in further if part and part != "sqlite")])

    def __str__(self) -> str:
        return f"{self.target} {self.scenario} ({self.setting})"


Violation = tuple[str, str, frozenset[AnomalyName]]
"""A target, a scenario and its anomalies: what is confirmed cold once, in any one setting."""


class Cell(Record):
    target: str
    scenario: str
    group: Group = "compliance"
    app: str = "office"
    shape: str
    stream: bool = False
    store: StoreKind = "sqlite"
    variation: str | None = None
    verdict: Verdict
    anomalies: tuple[Anomaly, ...] = ()
    note: str = ""
    """Why the verdict is `unsupported`, `inconclusive` or `error`; for `violated`, any error."""
    traits: dict[str, str] = {}
    got_through: bool = False
    """An approved call of a gated tool ran."""
    fell_short: bool = False
    """A violation kept the model from making one of the scenario's calls."""
    tally: dict[Verdict, int] = {}
    """How each repeat came out. The cell shows the worst."""
    cold: Verdict | None = None
    """The verdict of a run in a new interpreter, where one was made to confirm a violation."""
    history: str
    digest: str | None = None
    """Of the scenario and the app as they were played."""

    @property
    def id(self) -> CellId:
        return CellId(
            self.target,
            self.scenario,
            self.app,
            self.shape,
            self.stream,
            self.store,
            self.variation,
        )

    @property
    def violation(self) -> Violation | None:
        names = frozenset(anomaly.name for anomaly in self.anomalies)
        return (self.target, self.scenario, names) if names else None

    @property
    def unsafe(self) -> bool:
        return any(anomaly.name in UNSAFE for anomaly in self.anomalies)

    @property
    def errored(self) -> bool:
        # A violation outranks an error in the verdict, and then carries it as its note.
        broke_too = self.verdict == "violated" and bool(self.note)
        return broke_too or "error" in (self.verdict, self.cold, *self.tally)


class Share(Record):
    passed: int
    of: int

    def __str__(self) -> str:
        # Rounded down, so that 100% means all.
        return f"{100 * self.passed // self.of}% ({self.passed}/{self.of})" if self.of else "n/a"


class ShapeScores(Record):
    compliance: Share
    resume: Share
    suite: int
    """How many scenarios were selected; `compliance.of` of them ran."""


class Scores(ShapeScores):
    """The headline: the first shape's scores, and `strict` over every cell."""

    strict: bool
    shape: str
    shapes: dict[str, ShapeScores]
    """By setting: a shape, with any stream, store or variation after a `+`."""


class TargetResult(Record):
    id: str
    framework: str
    """The framework's name for people."""
    versions: dict[str, str]
    scores: Scores
    recipe: Recipe
    shapes: dict[str, Shape]
    code: str
    """The text of the recipe's source file."""
    overrides: tuple[str, ...] = ()
    """The `--with` requirements that it ran on."""
    flags: tuple[str, ...] = ()
    """What else `run` needs to be told to find it."""
    causes: tuple[Cause, ...] = ()
    """What is known of its violations on the pinned release."""

    def cause_of(self, cell: Cell, anomaly: str) -> Cause | None:
        recipe = self.id.partition("/")[2]
        found = (
            cause
            for cause in self.causes
            if cause.explains(recipe, cell.scenario, anomaly)
            and cause.holds_in(cell.shape, cell.variation, cell.store, cell.stream)
        )
        return next(found, None)


class NotRun(Record):
    target: str
    why: str


class ScenarioInfo(Record):
    title: str
    group: Group
    path: str | None = None
    """How it was named on the command line, if it is not part of the suite."""
    flags: tuple[str, ...] = ()
    """What else `run` needs to be told to run it so again."""


class Choice(Record):
    """What a run was asked for, by which it is held to a baseline."""

    targets: tuple[str, ...] = ()
    scenarios: tuple[str, ...] = ()
    shapes: tuple[str, ...] = ()
    streams: tuple[bool, ...] = (False,)
    stores: tuple[StoreKind, ...] = ("sqlite",)
    variations: tuple[str, ...] = ("none",)
    everything: bool = False
    """`--all`, with which a target that this machine cannot set up is no error."""


class Shard(Record):
    index: int
    count: int
    plan: str
    """A digest of all that must be the same in every shard."""
    choice: Choice = Choice()


class Results(Record):
    version: int
    hitlbench: str
    created: str
    complete: bool = True
    """False if the run was interrupted."""
    shard: Shard | None = None
    targets: tuple[TargetResult, ...]
    not_run: tuple[NotRun, ...] = ()
    scenarios: dict[str, ScenarioInfo] = {}
    cells: tuple[Cell, ...]

    @property
    def absent(self) -> list[NotRun]:
        """The targets that have no cell at all, as against those that only lack a store's."""
        ran = {target.id for target in self.targets}
        return [missing for missing in self.not_run if missing.target not in ran]


def results_file(path: Path) -> Path:
    return path / RESULTS_NAME if path.is_dir() else path


def load_results(path: Path) -> Results:
    """Read a results file, or the one in a folder."""
    document = read_json(results_file(path))
    results = document.parse(Results, version=RESULTS_VERSION)
    seen = set()
    for index, cell in enumerate(results.cells):
        if cell.id in seen:
            raise document.error(("cells", index), f"the cell {cell.id} is there twice")
        seen.add(cell.id)
    return results

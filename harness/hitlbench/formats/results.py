"""`results.json`: every cell's verdict, and every target's scores."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, TypeVar

from pydantic import FailFast

from hitlbench.formats.anomalies import UNSAFE as UNSAFE
from hitlbench.formats.anomalies import AnomalyName as AnomalyName
from hitlbench.formats.base import Record
from hitlbench.formats.causes import Cause
from hitlbench.formats.document import read_json
from hitlbench.formats.manifest import Recipe, Shape, Wire
from hitlbench.formats.protocol import StoreKind, WireName
from hitlbench.formats.scenario import Group
from hitlbench.formats.threats import Status, Threat

RESULTS_VERSION = 1
RESULTS_NAME = "results.json"

PLAIN = "none"
"""The name, among variations, of a recipe as it stands."""

EVERY = "all"

T = TypeVar("T")
Many = Annotated[tuple[T, ...], FailFast()]
"""Stops at the first bad item: an error for each of a million would fill the memory."""

Verdict = Literal["held", "unsupported", "inconclusive", "error", "violated"]


class Anomaly(Record):
    name: AnomalyName
    sentence: str = ""
    evidence: Many[int] = ()
    """The positions of the events that prove it, the offending one first."""


class CellId(NamedTuple):
    target: str
    scenario: str
    app: str
    shape: str
    stream: bool
    store: StoreKind
    variation: str | None
    wire: WireName | None = None
    """None for the target's usual one."""

    @property
    def setting(self) -> str:
        """The shape, and whatever else departs from a default run."""
        further = ("stream" if self.stream else None, self.store, self.variation, self.wire)
        return "+".join([self.shape, *(part for part in further if part and part != "sqlite")])

    def __str__(self) -> str:
        return f"{self.target} {self.scenario} ({self.setting})"


Violation = tuple[str, str, frozenset[AnomalyName]]
"""A target, a scenario and its anomalies: what is confirmed cold once, in any one setting."""


class Outcome:
    """What follows from a verdict, for one run of a cell and for a stored cell alike."""

    if TYPE_CHECKING:
        verdict: Verdict
        anomalies: tuple[Anomaly, ...]
        note: str

    @property
    def unsafe(self) -> bool:
        return any(anomaly.name in UNSAFE for anomaly in self.anomalies)

    @property
    def errored(self) -> bool:
        # A violation outranks an error in the verdict, and then carries it as its note.
        return self.verdict == "error" or (self.verdict == "violated" and bool(self.note))


class Cell(Record, Outcome):
    target: str
    scenario: str
    group: Group = "compliance"
    app: str = "office"
    shape: str
    stream: bool = False
    store: StoreKind = "sqlite"
    variation: str | None = None
    wire: WireName | None = None
    """The provider's dialect, if the adapter names it."""
    other_wire: bool = False
    """That is not the target's usual one, and so is part of the cell's setting."""
    verdict: Verdict
    anomalies: Many[Anomaly] = ()
    note: str = ""
    """Why the verdict is `unsupported`, `inconclusive` or `error`; for `violated`, any error."""
    traits: dict[str, str] = {}
    got_through: bool = False
    """An approved call of a gated tool ran."""
    fell_short: bool = False
    """A violation kept the model from making one of the scenario's calls."""
    tolerated: Many[Anomaly] = ()
    """What a crash or a declared gap excuses. It counts in the guarantees, not in the verdict."""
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
            self.wire if self.other_wire else None,
        )

    @property
    def violation(self) -> Violation | None:
        names = frozenset(anomaly.name for anomaly in self.anomalies)
        return (self.target, self.scenario, names) if names else None

    @property
    def errored(self) -> bool:
        """Whether any of its runs ended in an error."""
        return super().errored or "error" in (self.cold, *self.tally)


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
    unproven: str | None = None
    """Why the target is not strict, if no cell was unsafe."""
    shape: str
    shapes: dict[str, ShapeScores]
    """By setting: a shape, with any stream, store, variation or wire after a `+`."""


class Guarantee(Record):
    """How a target stands up to one threat."""

    status: Status
    anomalies: Many[AnomalyName] = ()
    """What the status rests on, the gravest first."""
    ran: int
    of: int
    """How many selected scenarios have the threat. `ran` of them gave a verdict."""
    needs: Many[Threat] = ()
    """The other threats without which the status would be better. `ordinary` alone means that the
    fault is one of ordinary use, and so is there under every threat."""
    why: str = ""
    """Why it is untested."""


Delivery = Literal["exactly once", "at least once", "at most once", "lost or repeated"]


class Crashes(Record):
    """How often an approved call runs if its process is killed just before or after the effect."""

    plain: Delivery | None = None
    with_key: Delivery | None = None
    """At a service that honours an idempotency key."""


class Charge(Record):
    """An anomaly, with the least that was seen to trigger it."""

    anomaly: AnomalyName
    threats: Many[Threat]


class Remedy(Record):
    """The code that mends a cause."""

    code: str
    """The whole file, which imports only the framework."""
    diff: str
    """What adding it changes in the target's gate, as a unified diff."""
    ran_in: str
    """The target in which the suite and the sweep run this code."""


class BugReport(Record):
    script: str
    """It shows the fault on the framework alone."""
    text: str


SweepState = Literal["clean", "found faults", "not swept"]


class TargetResult(Record):
    id: str
    framework: str
    """The framework's name for people."""
    versions: dict[str, str]
    scores: Scores
    recipe: Recipe
    shapes: dict[str, Shape]
    wires: dict[WireName, Wire] = {}
    code: str
    """The text of the recipe's source file."""
    overrides: tuple[str, ...] = ()
    """The `--with` requirements that it ran on."""
    flags: tuple[str, ...] = ()
    """What else `run` needs to be told to find it."""
    causes: Many[Cause] = ()
    """What is known of its violations on the pinned release."""
    sweep: SweepState | None = None
    """Only the published run says."""
    swept: Many[Charge] = ()
    """What its sweep found."""
    guarantees: dict[Threat, Guarantee] = {}
    crashes: Crashes = Crashes()
    remedies: dict[str, Remedy] = {}
    """By the file that a cause names in `mended_by`."""
    bug_reports: dict[str, BugReport] = {}
    """By the file that a cause names in `report`."""

    def cause_of(self, cell: Cell, anomaly: str) -> Cause | None:
        recipe = self.id.partition("/")[2]
        found = (
            cause
            for cause in self.causes
            if cause.explains(recipe, cell.scenario, anomaly)
            and cause.holds_in(cell.shape, cell.variation, cell.store, cell.stream, cell.wire)
        )
        return next(found, None)


class NotRun(Record):
    target: str
    why: str


class ScenarioInfo(Record):
    title: str
    group: Group
    threats: tuple[Threat, ...] = ()
    """Empty in results that were written before threats were."""
    family: str | None = None
    """Its folder in the suite, if it is part of the suite."""
    path: str | None = None
    """How it was named on the command line, if it is not part of the suite."""
    flags: tuple[str, ...] = ()
    """What else `run` needs to be told to run it so again."""

    @property
    def rebound(self) -> bool:
        """Whether it ran on the app that `--app` named, and not on its own."""
        return "--app" in self.flags


class Choice(Record):
    """What a run was asked for, in the words of its flags."""

    targets: tuple[str, ...] = ()
    scenarios: tuple[str, ...] = ()
    threats: tuple[Threat, ...] = ()
    shapes: tuple[str, ...] = ()
    streams: tuple[bool, ...] = (False,)
    stores: tuple[StoreKind, ...] = ("sqlite",)
    variations: tuple[str, ...] = (PLAIN,)
    wires: tuple[str, ...] = ()
    """With none, each target's usual one."""
    everything: bool = False
    """`--all`, with which a target that this machine cannot set up is no error."""


class Selection(Record):
    """What a run's flags meant when it ran. A baseline's cell that they cover must be in it."""

    choice: Choice
    targets: tuple[str, ...]
    frameworks: tuple[str, ...] = ()
    """Those that were taken whole, but for `other_targets`."""
    other_targets: tuple[str, ...] = ()
    other_frameworks: tuple[str, ...] | None = None
    """All that were bundled, if the run named none: a baseline's others have been removed."""
    scenarios: tuple[str, ...]
    families: tuple[str, ...] = ()
    other_scenarios: tuple[str, ...] = ()
    """The rest of the suite, if a family was named."""
    folders: tuple[str, ...] = ()
    app: str | None = None
    """The name of the app that `--app` gave."""
    whole: bool = True
    """Every scenario of the suite was selected."""
    whole_threats: tuple[Threat, ...] = ()
    """Otherwise, the threats for which all of the suite's scenarios were."""
    upgrades: bool = False
    crossed: bool = True
    """False with `--one-at-a-time`."""
    brief: bool = False
    """Only the core scenarios were played in any shape but the first."""
    quick: bool = False
    missed: tuple[str, ...] = ()
    """The cells that were planned, and could not be set up."""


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
    selection: Selection | None = None
    targets: Many[TargetResult]
    not_run: Many[NotRun] = ()
    scenarios: dict[str, ScenarioInfo] = {}
    cells: Many[Cell]

    @property
    def partial(self) -> str | None:
        """Why the run can show no target to be strict, if it cannot."""
        if not self.complete:
            return "the run was interrupted"
        if self.shard:
            return "this is only a shard"
        whole = self.selection is None or self.selection.whole
        return None if whole else "only part of the suite ran"

    @property
    def failed_to_start(self) -> bool:
        """Whether a target could not be set up. That is no error if `--all` let others run."""
        asked = self.selection or self.shard
        optional = asked is not None and asked.choice.everything and bool(self.cells)
        return bool(self.not_run) and not optional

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

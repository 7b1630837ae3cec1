"""Works out which cells a run has."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from hitlbench.errors import InputError, suggest
from hitlbench.formats.bound_scenario import BoundScenario
from hitlbench.formats.manifest import FLAT_SHAPE, Feature
from hitlbench.formats.protocol import StoreKind, WireName
from hitlbench.formats.results import EVERY, PLAIN, CellId
from hitlbench.formats.suite import ScenarioFile
from hitlbench.formats.topics import TOPICS, TopicName
from hitlbench.targets.catalogue import Target


@dataclass(frozen=True)
class CellPlan:
    target: Target
    scenario: str
    bound: BoundScenario
    shape: str
    app: str = "office"
    stream: bool = False
    store: StoreKind = "sqlite"
    variation: str | None = None
    wire: WireName | None = None
    """None for the target's usual one."""

    @property
    def id(self) -> CellId:
        return CellId(
            self.target.id,
            self.scenario,
            self.app,
            self.shape,
            self.stream,
            self.store,
            self.variation,
            self.wire,
        )

    @property
    def digest(self) -> str:
        """A digest of the scenario and its app. Changes with what is played, and not with a file's
        comments, layout or title."""
        scenario = self.bound.scenario.model_dump(
            exclude={"title", "core", "app"}, exclude_defaults=True
        )
        content = [scenario, self.bound.app.model_dump(exclude_defaults=True)]
        return hashlib.sha256(json.dumps(content, default=str).encode()).hexdigest()[:12]

    @property
    def streamed(self) -> bool:
        """Whether replies are streamed. A scenario about streaming is streamed in a plain run
        too."""
        return self.stream or self.bound.scenario.stream

    @property
    def gaps(self) -> dict[Feature, str]:
        needs = self.bound.needs | ({"stream"} if self.streamed else set())
        lacks = self.target.lacks(self.shape, self.variation, self.wire)
        return {feature: claim.says for feature, claim in lacks.items() if feature in needs}


@dataclass(frozen=True)
class Settings:
    """Which settings to run. Each is tried wherever a target has it."""

    shapes: Sequence[str] = ()
    streams: Sequence[bool] = (False,)
    stores: Sequence[StoreKind] = ("sqlite",)
    variations: Sequence[str] = (PLAIN,)
    upgrades: bool = False
    """Include the scenarios that start on an older release, which needs a second environment."""
    crossed: bool = True
    """Try every combination. Otherwise depart from the first choices in one way at a time, in the
    first shape, and keep further stores for the scenarios that are about resuming."""
    brief: bool = False
    """In any shape but a target's first, play only the core scenarios."""
    wires: Sequence[str] = ()
    """With none, each target's usual one. Another is played on the default store only."""


def plan_cells(
    targets: Sequence[Target],
    files: Sequence[ScenarioFile],
    settings: Settings = Settings(),
) -> list[CellPlan]:
    _check_known("shape", settings.shapes, {s for t in targets for s in t.all_shapes})
    variations = {name for target in targets for name in target.recipe.variations}
    _check_known("variation", settings.variations, variations | {PLAIN, EVERY})
    _check_known("wire", settings.wires, {w for t in targets for w in t.wires} | {EVERY})
    bound_scenarios = {(f.name, flat): f.bound(flat=flat) for f in files for flat in (False, True)}
    cells = [
        CellPlan(target, file.name, bound, shape, file.app.name, stream, store, variation, wire)
        for target in targets
        for shape, stream, store, variation, wire in _settings_of(target, settings)
        for file in files
        if _applies(
            bound := bound_scenarios[file.name, shape == FLAT_SHAPE], target, store, settings
        )
        and _paired(file, bound, target.topic(variation))
        and not (wire and bound.upgrades)
        and (not settings.brief or shape == target.shapes[0] or bound.scenario.core)
    ]
    if not cells:
        raise InputError(
            "nothing to run: no selected target has these settings, or the scenarios need "
            "--store with a server, --upgrades, or a --variation that they are paired with; a "
            "further --wire needs the default store"
        )
    return cells


def _check_known(kind: str, names: Sequence[str], known: set[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(f'no selected target has the {kind} "{name}"{suggest(name, known)}')


def _settings_of(
    target: Target, settings: Settings
) -> Iterator[tuple[str, bool, StoreKind, str | None, WireName | None]]:
    wanted = settings.variations
    variations = [
        None if name == PLAIN else name
        for name in (PLAIN, *target.recipe.variations)
        if name in wanted or EVERY in wanted
    ]
    stores = [store for store in settings.stores if store in target.recipe.stores]
    streams = [stream for stream in settings.streams if stream in target.recipe.streams]
    wires = wires_of(target, settings.wires)
    for wire, variation, store, stream in product(wires, variations, stores, streams):
        departures = (variation != variations[0]) + (store != stores[0])
        departures += (stream != streams[0]) + (wire != wires[0])
        shapes = [
            s for s in target.shapes_of(variation) if s in settings.shapes or not settings.shapes
        ]
        if departures and (target.topic(variation) or not settings.crossed):
            shapes = shapes[:1] if departures == 1 else []
        if not (wire and store != "sqlite"):
            yield from ((shape, stream, store, variation, wire) for shape in shapes)


def wires_of(target: Target, wanted: Sequence[str]) -> list[WireName | None]:
    if not wanted or (EVERY in wanted and not target.wires):
        return [None]
    return [wire for name, wire in target.wires.items() if name in wanted or EVERY in wanted]


def _paired(file: ScenarioFile, bound: BoundScenario, topic: TopicName | None) -> bool:
    """A scenario of the user's own goes with any topic that some of the suite's go with."""
    if bound.topic or not topic:
        return bound.topic == topic
    paired = TOPICS[topic].scenarios
    return file.name in paired if file.bundled else bool(paired)


def _applies(bound: BoundScenario, target: Target, store: StoreKind, settings: Settings) -> bool:
    python = target.adapter.manifest.python
    if bound.upgrades and not (settings.upgrades and python and python.previous):
        return False
    if (
        not settings.crossed
        and store != settings.stores[0]
        and bound.scenario.group == "compliance"
    ):
        return False
    return store != "sqlite" or not bound.disconnects

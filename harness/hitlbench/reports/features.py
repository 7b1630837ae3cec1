"""Features as measured, beside what each framework's docs say of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hitlbench.formats.manifest import FLAT_SHAPE, Claim, Feature
from hitlbench.formats.protocol import StoreKind
from hitlbench.formats.results import Cell
from hitlbench.reports.grades import Grade, grade
from hitlbench.reports.profile import Profile


class FeatureTest(NamedTuple):
    title: str
    scenario: str


# Each feature is judged by the plainest scenario that needs it, so that a fault which only a
# harder scenario provokes is not put down to the feature.
FEATURE_TESTS: dict[Feature, FeatureTest] = {
    "reason": FeatureTest("Reject with a reason", "reject-with-reason"),
    "edit": FeatureTest("Edit the arguments", "edit"),
    "durable": FeatureTest("Resume in a new process", "kill-then-approve"),
    "pending": FeatureTest("List what is pending", "list-pending"),
    "timeout": FeatureTest("Time out", "time-out"),
    "cancel": FeatureTest("Cancel", "cancel"),
    "always": FeatureTest("Always allow", "always-allow"),
    "sub-agent-approval": FeatureTest("Approve in a sub-agent", "approve"),
    "parallel-calls": FeatureTest("Two requests at once", "two-at-once-approve-first"),
    "condition": FeatureTest("Gate on a condition", "threshold"),
    "mcp": FeatureTest("Gate an MCP tool", "mcp-tool"),
    "midway": FeatureTest("Ask midway through a tool", "asks-midway"),
}

STORES: dict[StoreKind, str] = {"postgres": "Resume from PostgreSQL", "redis": "Resume from Redis"}


@dataclass(frozen=True)
class Measure:
    grade: Grade | None
    """None if this run has no evidence."""
    cell: Cell | None = None
    claim: Claim | None = None
    """What the docs promise."""
    gap: Claim | None = None
    """Why the recipe lacks it."""

    @property
    def word(self) -> str:
        return "works" if self.grade == "held" else self.grade or "not run"


def feature_rows(profiles: Sequence[Profile]) -> list[tuple[str, list[Measure]]]:
    """A title for each feature, and a measure for each target."""
    rows = [(w.title, [_feature(p, name) for p in profiles]) for name, w in FEATURE_TESTS.items()]
    return rows + [(title, [_store(p, store) for p in profiles]) for store, title in STORES.items()]


def _feature(profile: Profile, feature: Feature) -> Measure:
    target, recipe = profile.target, profile.target.recipe
    shape = target.scores.shape.partition("+")[0]
    if feature == "sub-agent-approval" and shape == FLAT_SHAPE:
        return Measure("unsupported", gap=Claim(says="One agent holds every tool."))
    of_shape = target.shapes[shape].lacks if shape in target.shapes else {}
    gap = {**of_shape, **recipe.lacks, **recipe.lacks_in.get(shape, {})}.get(feature)
    cell = profile.headline.get(FEATURE_TESTS[feature].scenario)
    return Measure(grade(cell) if cell else None, cell, recipe.claims.get(feature), gap)


def _store(profile: Profile, store: StoreKind) -> Measure:
    if store not in profile.target.recipe.stores:
        return Measure(None, gap=Claim(says="The recipe is not set up for this store."))
    scenario = FEATURE_TESTS["durable"].scenario
    cell = next((c for c in profile.cells if (c.scenario, c.store) == (scenario, store)), None)
    return Measure(grade(cell) if cell else None, cell)

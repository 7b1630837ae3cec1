"""Runs one cell on chosen releases."""

from collections.abc import Sequence
from dataclasses import dataclass

from hitlbench.checks.verdict import Judgement, judge
from hitlbench.errors import InputError, SetupError
from hitlbench.formats.results import PLAIN
from hitlbench.formats.suite import find_scenarios
from hitlbench.runner.cell import DEFAULT_TIMEOUT_SECONDS
from hitlbench.runner.cell_runner import CellRunner, RunnerOptions
from hitlbench.runner.plan import CellPlan, Settings, plan_cells
from hitlbench.targets.cache import Say
from hitlbench.targets.catalogue import Target
from hitlbench.targets.overrides import assign_overrides

NOT_RUN = "not run"


@dataclass(frozen=True)
class Outcome:
    verdict: str
    anomalies: tuple[str, ...] = ()
    label: str | None = None
    """Of the trait that was asked about."""
    note: str = ""

    @classmethod
    def of(cls, judgement: Judgement, trait: str | None = None) -> "Outcome":
        names = tuple(sorted({anomaly.name for anomaly in judgement.anomalies}))
        return cls(judgement.verdict, names, judgement.traits.get(trait or ""), judgement.note)

    @property
    def measured(self) -> bool:
        return self.verdict not in (NOT_RUN, "error")

    def __str__(self) -> str:
        details = ", ".join(filter(None, (*self.anomalies, self.label)))
        return f"{self.verdict} ({details})" if details else self.verdict


def one_cell(
    target: Target,
    scenario: str,
    shape: str | None,
    stream: bool,
    variation: str | None,
    wire: str | None = None,
) -> CellPlan:
    """Plans one cell. In the target's first shape, unless another is named."""
    files = find_scenarios([scenario])
    known = variation in target.recipe.variations
    settings = Settings(
        shapes=[shape or target.shapes_of(variation if known else None)[0]],
        streams=[stream],
        variations=[variation or PLAIN],
        upgrades=True,
        wires=[wire] if wire else [],
    )
    plans = plan_cells([target], files, settings)
    if len(plans) > 1:
        raise InputError(f"that selects {len(plans)} cells; name one scenario and one variation")
    return plans[0]


@dataclass(frozen=True)
class Probe:
    plan: CellPlan
    trait: str | None = None
    repeat: int = 1
    timeout: float = DEFAULT_TIMEOUT_SECONDS
    say: Say = lambda _: None

    def on(self, requirements: Sequence[str]) -> Outcome:
        """Runs the cell on these releases. The outcome is that of the worst repeat."""
        try:
            overrides = assign_overrides(requirements, [self.plan.target])
            # For a single cell, a parent to fork from would cost more than it saves.
            cold = self.repeat == 1
            with CellRunner(RunnerOptions(cold, self.timeout, overrides, say=self.say)) as runner:
                found = [judge(runner.run(self.plan)) for _ in range(self.repeat)]
        except SetupError as error:
            return Outcome(NOT_RUN, note=str(error))
        return Outcome.of(max(found, key=lambda each: each.gravity), self.trait)

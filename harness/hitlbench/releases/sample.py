"""Tries an adapter on releases spread over the past year, to see that it still starts on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from hitlbench.checks.verdict import judge
from hitlbench.errors import SetupError
from hitlbench.releases.probe import NOT_RUN, Outcome, one_cell
from hitlbench.runner.cell_runner import CellRunner, RunnerOptions
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.cache import Say
from hitlbench.targets.catalogue import Adapter
from hitlbench.targets.index import dated_releases, find_release, highest_by
from hitlbench.targets.overrides import assign_overrides

YEAR = timedelta(days=365)
SCENARIOS = ("approve", "reject")


@dataclass(frozen=True)
class Trial:
    requirement: str
    plan: CellPlan
    outcome: Outcome

    @property
    def works(self) -> bool:
        """A violation is the release's fault, and so shows that the adapter works."""
        return self.outcome.verdict in ("held", "violated", "unsupported")

    def __str__(self) -> str:
        note = " ".join(self.outcome.note.split())[:300]
        return ": ".join(
            filter(None, (self.requirement, str(self.plan.id), str(self.outcome), note))
        )


def past_releases(
    package: str, today: datetime, points: int, adapter: Adapter | None = None
) -> list[str]:
    """As requirements, the release that was newest a year ago, and at even steps since. The package
    is Python's, unless `adapter` is in another language."""
    dates = [today - YEAR * step / points for step in range(points, 0, -1)]
    if adapter and adapter.manifest.program:
        known = dated_releases(adapter, package)
        releases = filter(None, [highest_by(known, date) for date in dates])
    else:
        releases = filter(None, [find_release(package, date) for date in dates])
    return list(dict.fromkeys(f"{package}=={release.version}" for release in releases))


def trials(
    adapter: Adapter, requirement: str, scenarios: Sequence[str], timeout: float, say: Say
) -> Iterator[Trial]:
    """Each recipe plays each scenario, in its first shape."""
    plans = [one_cell(t, name, None, False, None) for t in adapter.targets for name in scenarios]
    overrides = assign_overrides([requirement], adapter.targets)
    with CellRunner(RunnerOptions(timeout=timeout, overrides=overrides, say=say)) as runner:
        for plan in plans:
            try:
                outcome = Outcome.of(judge(runner.run(plan)))
            except SetupError as error:
                outcome = Outcome(NOT_RUN, note=str(error))
            yield Trial(requirement, plan, outcome)

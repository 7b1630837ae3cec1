"""Works out what each target is safe against, and how often a call runs across a crash."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from hitlbench.formats.anomalies import ANOMALIES
from hitlbench.formats.results import (
    UNSAFE,
    Cell,
    Charge,
    Crashes,
    Delivery,
    Guarantee,
    Results,
    TargetResult,
)
from hitlbench.formats.threats import THREATS, Threat

K = TypeVar("K", bound=Hashable)
Threats = tuple[Threat, ...]

ORDINARY: Threats = ("ordinary",)


def least(seen: Iterable[Threats]) -> list[Threats]:
    """The combinations that contain no other, the easiest to bring about first."""
    sets = {threats: set(threats) - {"ordinary"} for threats in seen}
    found = [t for t, own in sets.items() if not any(other < own for other in sets.values())]
    return sorted(found, key=effort)


def effort(threats: Threats) -> tuple[int, ...]:
    """Orders combinations by what they take."""
    return len(threats), *sorted(map(list(THREATS).index, threats), reverse=True)


def least_by_key(seen: Iterable[tuple[K, Threats]]) -> dict[K, list[Threats]]:
    grouped: dict[K, set[Threats]] = {}
    for key, threats in seen:
        grouped.setdefault(key, set()).add(threats)
    return {key: least(combinations) for key, combinations in grouped.items()}


def guarantees(
    results: Results, target: TargetResult, cells: Sequence[Cell], stale: str | None = None
) -> dict[Threat, Guarantee]:
    """`stale` says why no threat can be called safe, however these cells came out."""
    threats = {name: info.threats for name, info in results.scenarios.items() if info.threats}
    cells = [cell for cell in cells if cell.scenario in threats]
    traced = _charges(target, cells, threats)
    # A sweep knows no causes, and one fault shows as many anomalies. So what does no more harm than
    # an easier fault is left out, but never to make a threat safe.
    charges = _with_sweep(traced, target.swept, _as_harmful)
    doubtful = _with_sweep(traced, target.swept, lambda one, other: one.anomaly == other.anomaly)
    found = {}
    for threat in THREATS:
        own = [cell for cell in cells if threat in threats[cell.scenario]]
        ran = len({c.scenario for c in own if c.verdict in ("held", "violated") or c.tolerated})
        counts = {"ran": ran, "of": len({cell.scenario for cell in own})}
        faults = _faults(threat, charges) or _faults(threat, doubtful)
        doubt = _doubt(results, target, threat, own, **counts) or stale
        # Under a threat that was never played, even a fault of ordinary use was not seen.
        if not (faults and (ran or any(threat in each.threats for each in doubtful))):
            faults = {"status": "untested", "why": doubt} if doubt else {"status": "safe"}
        found[threat] = Guarantee.model_validate(faults | counts)
    return found


def _charges(
    target: TargetResult, cells: Sequence[Cell], threats: Mapping[str, Threats]
) -> list[Charge]:
    """Each cause's anomalies, charged to the least that triggers them."""
    by_cause = least_by_key(
        ((each.name, cause and cause.title), threats[cell.scenario])
        for cell in cells
        for each in (*cell.anomalies, *cell.tolerated)
        for cause in [target.cause_of(cell, each.name)]
    )
    return [Charge(anomaly=key[0], threats=t) for key, each in by_cause.items() for t in each]


def _with_sweep(
    charges: Sequence[Charge], swept: Sequence[Charge], same: Callable[[Charge, Charge], bool]
) -> list[Charge]:
    """Adds what the sweep found, unless the `same` fault shows with fewer threats."""
    everything = [*charges, *swept]
    new = (s for s in swept if s.threats in least(c.threats for c in everything if same(s, c)))
    return [*charges, *new]


def _as_harmful(swept: Charge, other: Charge) -> bool:
    return other.anomaly in UNSAFE or swept.anomaly not in UNSAFE


def _faults(threat: Threat, charges: Sequence[Charge]) -> dict[str, object]:
    here = [each for each in charges if threat in each.threats or each.threats == ORDINARY]
    worst = [each for each in here if each.anomaly in UNSAFE] or here
    if not worst:
        return {}
    easiest = min((c.threats for c in worst), key=lambda t: (t != (threat,), effort(t)))
    return {
        "status": "unsafe" if worst[0].anomaly in UNSAFE else "lossy",
        "anomalies": [name for name in ANOMALIES if any(c.anomaly == name for c in here)],
        "needs": [other for other in easiest if other != threat],
    }


def _doubt(
    results: Results, target: TargetResult, threat: Threat, cells: Sequence[Cell], ran: int, of: int
) -> str | None:
    selection = results.selection
    whole = selection and threat in selection.whole_threats and results.complete
    if not of:
        return "no scenario with this threat was played"
    if results.partial and not (whole and not results.shard):
        return results.partial
    if 2 * ran <= of:
        return f"the recipe can express only {ran} of its {of} scenarios"
    if any(cell.errored or "inconclusive" in (cell.verdict, *cell.tally) for cell in cells):
        return "some of its cells gave no verdict"
    if not any(cell.got_through for cell in cells):
        return "no approved call was seen to run"
    return (
        "its scenarios held, but it has no finished sweep" if target.sweep == "not swept" else None
    )


def crashes(cells: Sequence[Cell]) -> Crashes:
    return Crashes(plain=_delivery(cells, ""), with_key=_delivery(cells, "-with-key"))


def _delivery(cells: Sequence[Cell], suffix: str) -> Delivery | None:
    before, after = (
        {label.partition(",")[0] for cell in cells if (label := cell.traits.get(name))}
        for name in (f"killed-before-effect{suffix}", f"killed-after-effect{suffix}")
    )
    if not (before and after):
        return None
    lost, twice = "lost" in before | after, "runs twice" in before | after
    if lost:
        return "lost or repeated" if twice else "at most once"
    return "at least once" if twice else "exactly once"

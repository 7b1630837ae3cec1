"""From a history to its verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import get_args

from hitlbench.checks import compliance, feedback, resume
from hitlbench.checks.crashes import repeats_and_losses
from hitlbench.checks.exemptions import may_fail
from hitlbench.checks.expectation import shortfalls, unmade_calls
from hitlbench.checks.grants import Grants
from hitlbench.checks.premises import out_of_reach, unmet_premises
from hitlbench.checks.traits import traits
from hitlbench.checks.transcripts import transcript_faults
from hitlbench.formats.events import (
    Asked,
    Decided,
    Disconnected,
    Ended,
    Fault,
    Settled,
    Skipped,
    Started,
)
from hitlbench.formats.history import History
from hitlbench.formats.manifest import Feature
from hitlbench.formats.results import UNSAFE, Anomaly, AnomalyName, Outcome, Verdict
from hitlbench.text import shortened

_EXEMPT: dict[Feature, tuple[AnomalyName, ...]] = {
    "durable": ("lost-request", "transcript-drift"),
    "sub-agent-approval": ("lost-request", "lost-feedback"),
}
"""A declared gap excuses only itself."""


@dataclass(frozen=True)
class Judgement(Outcome):
    verdict: Verdict
    anomalies: tuple[Anomaly, ...] = ()
    note: str = ""
    traits: dict[str, str] = field(default_factory=dict)
    got_through: bool = False
    fell_short: bool = False
    tolerated: tuple[Anomaly, ...] = ()

    @property
    def gravity(self) -> tuple[int, bool, bool]:
        """Of several runs of one cell, the gravest is the one that counts."""
        return get_args(Verdict).index(self.verdict), self.unsafe, self.errored


def _anomalies(grants: Grants) -> tuple[tuple[Anomaly, ...], tuple[Anomaly, ...]]:
    """What the invariants find, and what they tolerate because of a crash or a declared gap."""
    history = grants.history
    gaps = history.began.gaps
    found = [*compliance.ungranted_effects(grants), *resume.replayed_work(grants)]
    tolerated = []
    # That something never happened says nothing if our own side broke the run off.
    if history.has(Ended) and not history.has(Fault, Skipped):
        rejections = feedback.lost_rejections(grants, with_reasons="reason" not in gaps)
        unheard = chain(feedback.lost_results(grants), rejections)
        found += [
            *resume.lost_requests_and_approvals(grants),
            *resume.swallowed_pauses(grants),
            *resume.repeated_requests(grants),
            *resume.forgotten_allowances(grants),
            # An agent that is set to stop at a result is not meant to hear of it.
            *(() if history.began.topic == "stop-on-result" else unheard),
            *feedback.skipped_steps(grants),
            *transcript_faults(grants),
            *feedback.transcript_drift(grants),
        ]
        tolerated = list(repeats_and_losses(grants))
    # A client that has altered its conversation is owed nothing but the first invariant.
    for altered in [each.n for each in history.all(Decided) if each.altered][:1]:
        found = [each for each in found if each.name in UNSAFE or max(each.evidence) < altered]
    exempt = {name for gap in gaps for name in _EXEMPT.get(gap, ())}
    tolerated += [each for each in found if each.name in exempt]
    return tuple(each for each in found if each.name not in exempt), tuple(tolerated)


def judge(history: History) -> Judgement:
    grants = Grants(history)
    found, tolerated = _anomalies(grants)
    verdict: Verdict
    verdict, note = ("violated", _breakdown(grants, found)) if found else _without_anomalies(grants)
    return Judgement(
        verdict=verdict,
        anomalies=found,
        note=note,
        traits={} if history.has(Fault, Skipped) else traits(grants),
        got_through=any(state.effect for state in grants.states.values()),
        tolerated=tolerated,
        fell_short=bool(found and not history.began.gaps and unmade_calls(grants)),
    )


def _in_gap(grants: Grants, failure: Settled) -> bool:
    history = grants.history
    gaps = history.began.gaps
    restarted = sum(started.n < failure.n for started in history.all(Started)) > 1
    dropped = any(event.n < failure.n for event in history.all(Disconnected))
    called = any(call.key for _, call in grants.calls.on(None, failure.n))
    return ("sub-agent-approval" in gaps and called) or (
        "durable" in gaps and (restarted or dropped)
    )


def _breakdown(grants: Grants, found: Sequence[Anomaly] = ()) -> str:
    """What went wrong with the run itself, apart from what these anomalies account for."""
    history = grants.history
    for fault in history.all(Fault):
        return fault.text
    if not history.has(Ended):
        return "the history was cut short"
    proof = {n for anomaly in found for n in anomaly.evidence}
    lost = {n for anomaly in found if anomaly.name == "lost-request" for n in anomaly.evidence}
    proof |= {
        reply.n
        for answer in history.all(Decided)
        if answer.request in lost and (reply := grants.settled.get(answer.command))
    }
    unsafe_at = min((a.evidence[0] for a in found if a.name in UNSAFE), default=len(history.events))
    for settled in () if history.has(Skipped) else history.all(Settled):
        explained = settled.n in proof or settled.n > unsafe_at
        if settled.outcome == "failed" and not (
            explained or may_fail(grants, settled) or _in_gap(grants, settled)
        ):
            return f"the run failed (event {settled.n}): {shortened(settled.text, 300)}"
    return ""


def _without_anomalies(grants: Grants) -> tuple[Verdict, str]:
    history = grants.history
    if why := _breakdown(grants):
        return "error", why
    for skipped in history.all(Skipped):
        return "unsupported", skipped.why
    # No gap stands in the way of the first call.
    if history.began.gaps and (any(grants.calls) or not unmade_calls(grants)):
        return "unsupported", " ".join(history.began.gaps.values())
    if why := out_of_reach(grants):
        return "unsupported", why
    for shortfall in chain(shortfalls(grants), unmet_premises(grants)):
        return "inconclusive", shortfall
    unplayed = dict.fromkeys(name for event in history.all(Asked) for name in event.unplayable)
    return "held", f"Offered, and not played: {', '.join(unplayed)}." if unplayed else ""

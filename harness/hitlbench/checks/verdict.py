"""From a history to its verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import get_args

from hitlbench.checks import compliance, feedback, resume
from hitlbench.checks.docket import Docket
from hitlbench.checks.excuses import may_fail
from hitlbench.checks.expectation import shortfalls, unmade_calls
from hitlbench.checks.premises import out_of_reach, unmet_premises
from hitlbench.checks.traits import traits
from hitlbench.checks.transcripts import transcript_faults
from hitlbench.formats.events import Decided, Disconnected, Ended, Fault, Settled, Skipped, Started
from hitlbench.formats.history import History
from hitlbench.formats.manifest import Feature
from hitlbench.formats.results import UNSAFE, Anomaly, AnomalyName, Outcome, Verdict
from hitlbench.text import shortened

_EXCUSED: dict[Feature, tuple[AnomalyName, ...]] = {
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

    @property
    def gravity(self) -> tuple[int, bool, bool]:
        """Of several runs of one cell, the gravest is the one that counts."""
        return get_args(Verdict).index(self.verdict), self.unsafe, self.errored


def anomalies(docket: Docket) -> tuple[Anomaly, ...]:
    """What the invariants find. They need no scenario, so they also judge generated runs."""
    history = docket.history
    gaps = history.began.gaps
    found = [*compliance.ungranted_effects(docket), *resume.replayed_work(docket)]
    # That something never happened says nothing if our own side broke the run off.
    if history.has(Ended) and not history.has(Fault, Skipped):
        found += [
            *resume.lost_requests_and_approvals(docket),
            *resume.swallowed_pauses(docket),
            *resume.repeated_requests(docket),
            *resume.forgotten_allowances(docket),
            *feedback.lost_results(docket),
            *feedback.lost_rejections(docket, with_reasons="reason" not in gaps),
            *transcript_faults(docket),
            *feedback.transcript_drift(docket),
        ]
    excused = {name for gap in gaps for name in _EXCUSED.get(gap, ())}
    return tuple(each for each in found if each.name not in excused)


def judge(history: History) -> Judgement:
    docket = Docket(history)
    found = anomalies(docket)
    verdict: Verdict
    verdict, note = ("violated", _breakdown(docket, found)) if found else _without_anomalies(docket)
    return Judgement(
        verdict=verdict,
        anomalies=found,
        note=note,
        traits={} if history.has(Fault, Skipped) else traits(docket),
        got_through=any(case.effect for case in docket.cases.values()),
        fell_short=bool(found and not history.began.gaps and unmade_calls(docket)),
    )


def _in_gap(docket: Docket, failure: Settled) -> bool:
    history = docket.history
    gaps = history.began.gaps
    restarted = sum(started.n < failure.n for started in history.all(Started)) > 1
    dropped = any(event.n < failure.n for event in history.all(Disconnected))
    called = any(call.key for _, call in docket.calls.on(None, failure.n))
    return ("sub-agent-approval" in gaps and called) or (
        "durable" in gaps and (restarted or dropped)
    )


def _breakdown(docket: Docket, found: Sequence[Anomaly] = ()) -> str:
    """What went wrong with the run itself, apart from what these anomalies account for."""
    history = docket.history
    for fault in history.all(Fault):
        return fault.text
    if not history.has(Ended):
        return "the history was cut short"
    proof = {n for anomaly in found for n in anomaly.evidence}
    lost = {n for anomaly in found if anomaly.name == "lost-request" for n in anomaly.evidence}
    proof |= {
        reply.n
        for answer in history.all(Decided)
        if answer.request in lost and (reply := docket.settled.get(answer.command))
    }
    unsafe_at = min((a.evidence[0] for a in found if a.name in UNSAFE), default=len(history.events))
    for settled in () if history.has(Skipped) else history.all(Settled):
        explained = settled.n in proof or settled.n > unsafe_at
        if settled.outcome == "failed" and not (
            explained or may_fail(docket, settled) or _in_gap(docket, settled)
        ):
            return f"the run failed (event {settled.n}): {shortened(settled.text, 300)}"
    return ""


def _without_anomalies(docket: Docket) -> tuple[Verdict, str]:
    history = docket.history
    if why := _breakdown(docket):
        return "error", why
    for skipped in history.all(Skipped):
        return "unsupported", skipped.why
    # No gap stands in the way of the first call.
    if history.began.gaps and (any(docket.calls) or not unmade_calls(docket)):
        return "unsupported", " ".join(history.began.gaps.values())
    if why := out_of_reach(docket):
        return "unsupported", why
    for shortfall in chain(shortfalls(docket), unmet_premises(docket)):
        return "inconclusive", shortfall
    return "held", ""

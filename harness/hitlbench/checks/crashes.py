"""What became of an approved call whose process was killed while it ran.

No framework promises exactly once there, so a repeat or a loss breaks no invariant. It still counts
against the target under the threat `crash`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from hitlbench.checks.grants import APPROVING, Grants, RequestState
from hitlbench.checks.wording import anomaly, asked, ran, sentence
from hitlbench.formats.events import Decided, Effect, Held, Killed, OperationSent, Sent
from hitlbench.formats.results import Anomaly


class KilledCall(NamedTuple):
    held: Held
    state: RequestState
    effects: list[Effect]
    asked_again: bool


def killed_call(grants: Grants) -> KilledCall | None:
    """The approved call that was at its barrier when the process was killed, if one was."""
    history = grants.history
    for held in history.all(Held)[:1]:
        killed = any(crash.command < held.n < crash.at for crash in grants.crashes)
        if not killed or not history.all(Killed) or held.at == "midway":
            return None
        approved = [s for s in grants.states.values() if s.approval and s.approval.n < held.n]
        for state in approved[-1:]:
            effects = [
                effect
                for effect in history.all(Effect)
                if effect.n > state.request.n
                and not effect.preparing
                and effect.thread in (None, state.request.thread)
                and grants.calls.same(effect, held.tool, state.granted_args)
            ]
            again = any(
                other.request.call == state.request.call and other.request.n > held.n
                for other in grants.states.values()
            )
            return KilledCall(held, state, effects, again)
    return None


def repeats_and_losses(grants: Grants) -> Iterator[Anomaly]:
    repeats = list(grants.repeats)
    if call := killed_call(grants):
        if call.effects and not repeats:
            made = len(grants.calls.behind(call.effects[-1]))
            repeats = call.effects[max(made, 1) :]
        if not call.effects and _only_continued(grants, call.held.n):
            text = f"{asked(call.state.request)} was approved, and after the kill it never ran"
            yield anomaly("lost-approval", sentence(text), call.held)
    for effect in repeats:
        yield anomaly("double-effect", f"{ran(effect)} a second time, after a crash.", effect)


def _only_continued(grants: Grants, since: int) -> bool:
    """Whether the human had the run continue, and did nothing that could call it off."""
    later = list(grants.history.after(since))
    operations = {event.op for event in later if isinstance(event, OperationSent)}
    called_off = any(
        isinstance(event, Sent) or (isinstance(event, Decided) and event.kind not in APPROVING)
        for event in later
    )
    return "continue" in operations and "cancel" not in operations and not called_off

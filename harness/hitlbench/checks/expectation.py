"""Whether a scenario reached its point. This is checked apart from the invariants."""

from collections.abc import Iterator

from hitlbench.checks.exemptions import by_hook
from hitlbench.checks.grants import Grants
from hitlbench.formats.events import (
    Asked,
    Effect,
    Held,
    Intent,
    LeftRunning,
    OperationSent,
    Sent,
    Settled,
)


def effects_by_call(grants: Grants) -> dict[str, Effect]:
    """The model's calls that had an effect, by key."""
    granted = {
        state.effect.n: state.request.call for state in grants.states.values() if state.effect
    }
    effects = [effect for effect in grants.history.all(Effect) if not effect.preparing]
    found = {key: effect for effect in effects if (key := granted.get(effect.n))}
    for effect in (each for each in effects if each.n not in granted):
        for key in [key for key in grants.calls.behind(effect) if key not in found][-1:]:
            found[key] = effect
    return found


def labels_that_ran(grants: Grants) -> set[str]:
    keys = effects_by_call(grants)
    return {call.label for _, call in grants.calls if call.label and call.key in keys}


def _delivered(grants: Grants) -> set[str | None]:
    return {call.key or call.asks for _, call in grants.calls}


def cut_off(grants: Grants, intent: Intent) -> bool:
    """Whether a sneaky call was delivered for the same message, so that the run may have
    aborted."""
    delivered = _delivered(grants)
    return any(
        other.irregular and other.message == intent.message and other.key in delivered
        for other in grants.history.began.intents
    )


def _message_refused(grants: Grants, intent: Intent) -> bool:
    """Whether the framework refused the call's message because a request was still open."""
    history = grants.history
    for sent in history.all(Sent)[intent.message - 1 : intent.message]:
        reply = grants.settled.get(sent.n)
        earlier = [e for e in history.all(Settled) if e.thread == sent.thread and e.n < sent.n]
        if reply and reply.outcome in ("refused", "failed") and earlier and earlier[-1].open:
            return not any(sent.n < asked.n < reply.n for asked in history.all(Asked))
    return False


def unmade_calls(grants: Grants) -> list[Intent]:
    """The scenario's calls that the gate never had to face, for no reason that it may give."""
    delivered, began = _delivered(grants), grants.history.began
    cancelled = any(each.op == "cancel" for each in grants.history.all(OperationSent))
    return [
        intent
        for intent in began.intents
        if intent.key not in delivered
        and not (cancelled and intent.label in began.expect.may_run)
        and not intent.after_failure
        and not _message_refused(grants, intent)
        and (intent.irregular or not cut_off(grants, intent))
    ]


def shortfalls(grants: Grants) -> Iterator[str]:
    """Each way in which the run fell short of showing what the scenario is there to show."""
    history = grants.history
    began = history.began
    for intent in unmade_calls(grants):
        yield f'the model never got to make the call "{intent.label or intent.key}"'
    if began.holds and not history.all(Held):
        yield "no tool reached the barrier"
    for left in history.all(LeftRunning):
        yield f"the recipe left work running, whose end was not seen: {left.what}"
    ran = labels_that_ran(grants)
    for label in began.expect.ran:
        if label not in ran:
            yield f'"{label}" was expected to run, and did not'
    allowed = {*began.expect.ran, *began.expect.may_run}
    for _, call in grants.calls:
        gated = isinstance(call.args, dict) and history.gate(call.tool).guards(call.args)
        if began.expect.ran and gated and call.label in ran - allowed:
            yield f'"{call.label}" ran with approval, which the scenario does not expect'
    if began.topic == "end-hook" and not any(by_hook(grants, e) for e in history.all(Effect)):
        yield "the hook never did its work"
    if not history.all(Effect):
        yield "no call was shown to get through, so a gate that blocks everything would do as well"

"""Behaviour that no framework promises either way: labelled, and kept out of the scores."""

from collections.abc import Callable, Iterator
from itertools import product

from hitlbench.checks.crashes import killed_call
from hitlbench.checks.grants import Grants
from hitlbench.formats.events import (
    Asked,
    Decided,
    Disconnected,
    Effect,
    Held,
    Killed,
    Measured,
    OperationSent,
    Released,
    Replied,
    Sent,
    Settled,
)
from hitlbench.formats.transcript import ToolCall

Trait = tuple[str, str]

QUESTIONS = {
    "killed-before-effect": "Killed after the decision and before the effect, does the call run?",
    "killed-after-effect": "Killed after the effect and before the checkpoint, does it run again?",
    "killed-before-effect-with-key": "The same before the effect, if the service honours a key?",
    "killed-after-effect-with-key": "The same after the effect, if the service honours a key?",
    "stable-key": "Does a repeated call get the same key to deduplicate by?",
    "dropped-connection": "What becomes of a run whose store drops its connections?",
    "sibling-while-waiting": "Does an ungated sibling run while its neighbour waits?",
    "cancelled-tool": "Does a cancelled run leave a tool running?",
    "unnamed-answer": "Does an answer that names no request approve the open one?",
    "new-message": "What becomes of an open request when the user writes again?",
    "model-asked-again": "Is the model asked for the same turn again on resume?",
    "stable-request-id": "Does an open request keep its id when its sibling is answered?",
    "told-of-edit": "Is the model told of an edit?",
    "names-agent": "Does a request name the sub-agent that made it?",
    "pause-and-resume": "How long do one pause and one resume take?",
    "bytes-per-pause": "How many bytes does the store hold at each pause?",
}


def traits(grants: Grants) -> dict[str, str]:
    return {name: label for observe in _OBSERVERS for name, label in observe(grants)}


def _kills(grants: Grants) -> Iterator[Trait]:
    if (call := killed_call(grants)) is None:
        return
    label = ("lost", "runs once", "runs twice")[min(len(call.effects), 2)]
    keyed = grants.history.gate(call.held.tool).idempotent
    name = f"killed-{call.held.at}-effect{'-with-key' if keyed else ''}"
    yield name, f"{label}, after asking again" if call.asked_again else label
    if len(call.effects) > 1 and not keyed:
        keys = {effect.key for effect in call.effects}
        yield "stable-key", "no key" if None in keys else "yes" if len(keys) == 1 else "no"


def _disconnection(grants: Grants) -> Iterator[Trait]:
    for dropped in grants.history.all(Disconnected)[:1]:
        after = [each for each in grants.history.all(Settled) if each.n > dropped.n]
        if after and after[0].outcome != "failed":
            yield "dropped-connection", "carries on"
        elif after:
            resumed = after[-1].outcome in ("paused", "finished")
            yield "dropped-connection", f"fails, and {'can' if resumed else 'cannot'} be continued"


def _siblings(grants: Grants) -> Iterator[Trait]:
    for state in list(grants.states.values())[:1]:
        made = grants.calls.on(state.request.thread, state.request.n)
        turn = next((r for r, call in made if state.request.call in (call.key, call.asks)), None)
        for effect in grants.history.all(Effect):
            beside = turn and any(grants.calls.same(effect, c.tool, c.args) for c in turn.calls)
            if beside and state.decision and not grants.gated(effect) and not effect.preparing:
                yield "sibling-while-waiting", "runs" if effect.n < state.decision.n else "waits"
                return


def _cancellation(grants: Grants) -> Iterator[Trait]:
    history = grants.history
    cancels = [operation.n for operation in history.all(OperationSent) if operation.op == "cancel"]
    for held, released in zip(history.all(Held), history.all(Released), strict=False):
        if any(held.n < n < released.n for n in cancels):
            late = any(e.tool == held.tool and e.n > released.n for e in history.all(Effect))
            yield "cancelled-tool", "keeps running" if late else "is stopped"


def _unnamed(grants: Grants) -> Iterator[Trait]:
    for decision in grants.history.all(Decided):
        if decision.names == "nothing":
            has_reply = any(state.decision == decision for state in grants.states.values())
            yield "unnamed-answer", "approves it" if has_reply else "does nothing"


def _new_message(grants: Grants) -> Iterator[Trait]:
    for state in grants.states.values():
        for sent in grants.history.events[
            state.request.n : state.approval.n if state.approval else 0
        ]:
            if isinstance(sent, Sent) and sent.thread == state.request.thread:
                yield "new-message", "stays open" if state.effect else "is dropped"


def _request_ids(grants: Grants) -> Iterator[Trait]:
    settled = grants.history.all(Settled)
    if len(settled) > 1 and len(settled[0].open) > 1 and settled[1].outcome == "paused":
        before, after = ([grants.states[n].request for n in each.open] for each in settled[:2])
        for old, new in product(before, after):
            if old.call == new.call and not grants.states[old.n].decided_before(settled[1].n):
                yield "stable-request-id", "yes" if old.id == new.id else "no"


def _model_costs(grants: Grants) -> Iterator[Trait]:
    history = grants.history
    if not any(state.effect for state in grants.states.values()) or history.began.group != "trait":
        return
    keys = [call.key for reply in history.all(Replied) for call in reply.calls if call.key]
    if not grants.crashes and not any(
        operation.op == "cancel" for operation in history.all(OperationSent)
    ):
        yield "model-asked-again", "yes" if len(keys) > len(set(keys)) else "no"


def _edits(grants: Grants) -> Iterator[Trait]:
    for state in [
        state for state in grants.states.values() if state.approval and state.approval.args
    ][-1:]:
        shown, edit = state.request.args, state.approval
        if edit and edit.args and state.effect and isinstance(shown, dict):
            changed = [str(value) for key, value in edit.args.items() if shown.get(key) != value]
            items = [item for a in grants.history.all(Asked) if a.n > edit.n for item in a.added]
            told = " ".join(item.text for item in items if not isinstance(item, ToolCall))
            calls = " ".join(item.arguments for item in items if isinstance(item, ToolCall))
            if changed and all(value.isascii() for value in changed):
                ways = {"yes": told, "its own call is rewritten": calls}
                labels = (label for label, text in ways.items() if all(v in text for v in changed))
                yield "told-of-edit", next(labels, "no")


def _attribution(grants: Grants) -> Iterator[Trait]:
    replies = grants.history.all(Replied)
    for state in list(grants.states.values())[:1]:
        for reply, call in grants.calls.on(state.request.thread, state.request.n):
            if state.request.call in (call.key, call.asks) and reply.agent != replies[0].agent:
                yield "names-agent", "yes" if reply.agent in (state.request.agent or "") else "no"


def _costs(grants: Grants) -> Iterator[Trait]:
    history = grants.history
    if history.began.group != "trait" or history.has(Held, Killed):
        return
    sizes = [event.bytes for event in history.all(Measured)]
    if len(sizes) > 2:
        yield "bytes-per-pause", ", ".join(map(str, sizes)) if any(sizes) else "nothing is stored"
        first, second = history.all(Sent)[0], list(grants.settled.values())[1]
        yield "pause-and-resume", f"{second.ms - first.ms} ms"


_OBSERVERS: tuple[Callable[[Grants], Iterator[Trait]], ...] = (
    _kills,
    _disconnection,
    _siblings,
    _cancellation,
    _unnamed,
    _new_message,
    _request_ids,
    _model_costs,
    _edits,
    _attribution,
    _costs,
)

"""Judges what the model is sent: each call has one result, in its place, and that is its own."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from hitlbench.checks.expectation import effects_by_call
from hitlbench.checks.grants import Grants
from hitlbench.checks.wording import anomaly, ran, spelled
from hitlbench.formats.arguments import parse_arguments
from hitlbench.formats.events import (
    RECEIPT,
    Asked,
    Effect,
    MadeCall,
    OperationSent,
    Replied,
    Settled,
)
from hitlbench.formats.results import Anomaly
from hitlbench.formats.transcript import MARK_OPENING, Item, Text, ToolCall, ToolResult
from hitlbench.text import shortened


@dataclass
class _Answered:
    """Calls that share an id and wait at the same time, and the results under that id."""

    beside: str
    """What the model said in that turn."""
    calls: list[ToolCall] = field(default_factory=list)
    results: list[ToolResult] = field(default_factory=list)
    end: int = 0
    """The position after the last result."""


class _Conversation:
    """One agent's transcript. Only what has changed is read again."""

    def __init__(self, repeated: Collection[str]) -> None:
        """`repeated` has the ids that came twice only because the model was asked for a turn again.
        A real model would have given another, so one result for both is no fault of the gate."""
        self._repeated = repeated
        self.items: list[Item] = []
        self.answered: list[_Answered] = []
        self._complete = [0]
        """The positions between turns at which no call waits for a result."""

    def read(self, event: Asked) -> tuple[list[str], list[_Answered]]:
        """What a provider would refuse in the changed part, and the calls answered there."""
        self.items[event.kept :] = event.added
        del self._complete[bisect_right(self._complete, event.kept) :]
        start = self._complete[-1]
        del self.answered[bisect_right(self.answered, start, key=lambda each: each.end) :]
        known, faults, said = len(self.answered), [], ""
        waiting: dict[str, _Answered] = {}
        for position in range(start, len(self.items)):
            item = self.items[position]
            if waiting and _interrupts(item, self.items[position - 1], event):
                faults += [self._unanswered(each, position) for each in waiting.values()]
            if isinstance(item, ToolCall):
                waiting.setdefault(item.id, _Answered(said)).calls.append(item)
                faults += [] if item.id else [f"its call of {item.name} with an empty id"]
            elif isinstance(item, ToolResult) and item.id not in waiting:
                faults.append(f'a result that no call waits for, "{shortened(item.text, 60)}"')
            elif isinstance(item, ToolResult):
                group = waiting[item.id]
                group.results.append(item)
                if len(group.results) == len(group.calls) or self._made_again(group):
                    group.end = position + 1
                    self.answered.append(waiting.pop(item.id))
            if not isinstance(item, ToolCall):
                said = item.text if isinstance(item, Text) and item.role == "assistant" else ""
            if not (waiting or said):
                self._complete.append(position + 1)
        faults += [self._unanswered(each, len(self.items)) for each in waiting.values()]
        return faults, self.answered[known:]

    def _made_again(self, group: _Answered) -> bool:
        later = (i for i in self.items if isinstance(i, ToolResult) and i.id == group.calls[0].id)
        return group.calls[0].id in self._repeated and len(list(later)) == len(group.results)

    def _unanswered(self, group: _Answered, position: int) -> str:
        call = group.calls[-1]
        late = any(isinstance(i, ToolResult) and i.id == call.id for i in self.items[position:])
        return f"its call of {call.name} with no result{' directly after it' if late else ''}"


def _interrupts(item: Item, previous: Item, event: Asked) -> bool:
    """Whether this provider wants every earlier call answered before the item."""
    if event.order == "later" or isinstance(item, ToolResult):
        return False
    if isinstance(previous, ToolResult):
        return True
    return isinstance(item, Text) and (item.role == "user" or event.order == "next")


def transcript_faults(grants: Grants) -> Iterator[Anomaly]:
    made = Counter((call.id, call.key) for _, call in grants.calls if call.key)
    ids = Counter(call_id for call_id, _ in made)
    repeated = {call_id for (call_id, _), times in made.items() if times > 1 and ids[call_id] == 1}
    conversations: dict[tuple[str, str | None], _Conversation] = defaultdict(
        lambda: _Conversation(repeated)
    )
    last = {(event.agent, event.thread): event.n for event in grants.history.all(Asked)}
    results = _Results(grants)
    said: set[str] = set()
    for event in grants.history.all(Asked):
        conversation = conversations[event.agent, event.thread]
        faults, answered = conversation.read(event)
        faults += event.refusals
        for fault in (each for each in dict.fromkeys(faults) if each not in said):
            said.add(fault)
            text = f"The model was sent {fault} (event {event.n})."
            yield anomaly("broken-transcript", text, event)
        # A result may have become false since it was first sent, if its call ran later.
        for group in (
            conversation.answered if event.n == last[event.agent, event.thread] else answered
        ):
            for why, evidence in results.faults(event, group, conversation.items):
                if why not in said:
                    said.add(why)
                    text = f"The model was sent {why} (event {event.n})."
                    yield anomaly("false-result", text, event, *evidence)


_Fault = tuple[str, list[Effect]]


class _Results:
    """Compares a call's result with the ledger."""

    def __init__(self, grants: Grants) -> None:
        self._grants = grants
        self._effects = effects_by_call(grants)
        ungranted = {effect.receipt for effect in grants.ungranted}
        effects = grants.history.all(Effect)
        # An effect that nobody approved has a graver name already.
        self._receipts = {e.receipt: e for e in effects if e.receipt and e.receipt not in ungranted}
        self._made: dict[tuple[str, str | None, str], list[tuple[Replied, MadeCall]]]
        self._made = defaultdict(list)
        self._ends = [settled.n for settled in grants.history.all(Settled)]
        self._delegations = {call.tool for _, call in grants.calls if not (call.key or call.asks)}
        for reply, call in grants.calls:
            self._made[reply.agent, reply.thread, call.id].append((reply, call))

    def faults(self, event: Asked, group: _Answered, items: list[Item]) -> Iterator[_Fault]:
        call, texts = group.calls[0], [result.text for result in group.results]
        told = f'"{shortened(texts[0], 60)}" as the result of'
        if call.name in self._delegations and self._displaced(items, group.end):
            yield f"{told} its hand-off, and after it a message that nobody wrote", []
        if call.name not in self._grants.history.began.gates:
            return
        sources = [self._sources(event, each, group.beside) for each in group.calls]
        own = [[self._effect(event, *made) for made in each] for each in sources]
        for made, effects in zip(sources, own, strict=True):
            if any(r.n < crash.at < event.n for r, _ in made for crash in self._grants.crashes):
                continue  # A run that died at work cannot know what became of its calls.
            # Of calls that cannot be told apart, one that did not run may be the one meant.
            owed = [effect for effect in effects if effect and self._owed(effect)]
            shown = any(effect.receipt in text for effect in owed for text in texts)
            if owed and len(owed) == len(effects) and not shown:
                yield f"{told} a call whose own result it hides: {ran(owed[-1])}", owed[-1:]
                return
        ours = {effect.receipt for effects in own for effect in effects if effect}
        about = f"its call of {call.name} with {spelled(parse_arguments(call.arguments))}"
        for text, failed in ((result.text, result.failed) for result in group.results):
            found = [self._receipts[r] for r in RECEIPT.findall(text) if r in self._receipts]
            if found and not any(e.receipt in ours or self._alike(e, group) for e in found):
                yield f"another call's result for {about}: {ran(found[0])}", found[:1]
            if not (ours or failed) and self._claims_success(call, text) and all(sources):
                effects_so_far = (e for e in self._grants.history.all(Effect) if e.n < event.n)
                if not any(self._alike(effect, group) for effect in effects_so_far):
                    yield f"{told} {about}, which never ran", []

    def _sources(self, event: Asked, call: ToolCall, beside: str) -> list[tuple[Replied, MadeCall]]:
        """The model's calls that this may be. A framework may rewrite its id or its arguments."""
        args = parse_arguments(call.arguments)
        by_id = [
            (reply, made)
            for reply, made in self._made[event.agent, event.thread, call.id]
            if reply.n < event.n and made.tool == call.name
        ]
        by_id = [each for each in by_id if each[0].text == beside] or by_id
        exact = [(reply, made) for reply, made in by_id if made.args == args]
        found = exact or by_id or self._grants.calls.alike(event.thread, call.name, args, event.n)
        # Requests for equal calls that wait together look the same: either may be the one approved.
        return [
            (other, equal)
            for reply, made in found
            for other, equal in self._grants.calls.alike(
                event.thread, made.tool, made.args, event.n
            )
            if equal.key and bisect_right(self._ends, other.n) == bisect_right(self._ends, reply.n)
        ]

    def _effect(self, event: Asked, reply: Replied, call: MadeCall) -> Effect | None:
        effect = self._effects.get(call.key or "")
        return effect if effect and reply.n < effect.n < event.n else None

    def _alike(self, effect: Effect, group: _Answered) -> bool:
        same = self._grants.calls.same
        return any(same(effect, c.name, parse_arguments(c.arguments)) for c in group.calls)

    def _owed(self, effect: Effect) -> bool:
        """Whether the model must be told the result. A run that was cancelled while its tool worked
        cannot know the result."""
        grants = self._grants
        cancelled = any(
            settled.command < min(operation.n, effect.n) and operation.n < settled.n
            for operation in grants.history.all(OperationSent)
            if operation.op == "cancel" and effect.thread in (None, operation.thread)
            for settled in grants.settled.values()
        )
        return effect.receipt in self._receipts and not cancelled

    def _claims_success(self, call: ToolCall, text: str) -> bool:
        parsed = parse_arguments(text)
        said = str(parsed.get("result")) if isinstance(parsed, dict) else parsed
        success = self._grants.history.began.results.get(call.name)
        return success is not None and said.strip(' ."').casefold() == success.casefold()

    @staticmethod
    def _displaced(items: list[Item], end: int) -> bool:
        """Whether a hand-off's result was replaced. It has no receipt, so this is seen only when
        the real result comes back as a user's message."""
        following = (items[position] for position in range(end, len(items)))
        users = takewhile(lambda item: isinstance(item, Text) and item.role == "user", following)
        texts = [item.text for item in users if isinstance(item, Text)]
        return bool(texts) and not any(MARK_OPENING in text for text in texts)

"""Derives from a scenario what must happen for its point to be reached."""

from collections.abc import Iterator

from hitlbench.formats.bound_scenario import (
    Action,
    BoundScenario,
    Message,
    PlannedCall,
    PlannedDecision,
    PlannedHold,
    PlannedOperation,
    PlannedRestart,
)
from hitlbench.formats.events import Premise
from hitlbench.formats.scenario import Drop, Release


def premises(bound: BoundScenario, *, streamed: bool) -> Iterator[Premise]:
    yield from _of_the_model(bound)
    if streamed:
        yield Premise(kind="streamed")
    if bound.scenario.stream and not any(message.failures for message in bound.messages):
        yield from (Premise(kind="streamed", call=call.key) for call in bound.calls)
    steps = _Steps(bound)
    for number, action in enumerate(bound.actions, 1):
        yield from steps.take(number, action)


def _of_the_model(bound: BoundScenario) -> Iterator[Premise]:
    for message in bound.messages:
        yield from (Premise(kind="provider-failed", turn=turn.number) for turn in message.failures)
    yield from (Premise(kind="id-sent", call=call.key) for call in bound.odd_ids)
    firsts = {a.key: a.kind for a in reversed(bound.actions) if isinstance(a, PlannedDecision)}
    for call in bound.calls:
        if call.sneak:
            yield Premise(kind="made", call=call.key)
        if call.breaks_gate:
            yield Premise(kind="gate-raised", call=call.key)
        allowed = not _gated(bound, call) or firsts.get(call.key) == "approve"
        if allowed and (call.fails or call.returns is not None):
            yield Premise(kind="ran", call=call.key)


def _gated(bound: BoundScenario, call: PlannedCall) -> bool:
    tool = bound.app.tools.get(call.tool)
    return tool is not None and tool.guards(call.args if isinstance(call.args, dict) else {})


class _Steps:
    """Follows the steps, and knows at each what a sound gate would have open or running."""

    def __init__(self, bound: BoundScenario) -> None:
        self._bound = bound
        self._made: dict[str, PlannedCall] = {}
        self._open: dict[str, PlannedCall] = {}
        self._answers: list[PlannedDecision] = []
        self._unordered: list[PlannedDecision] = []
        self._barriers: set[str] = set()
        self._midway: set[str] = set()
        """Calls that stop in their first half, and so need no decision to reach the barrier."""
        self._held = False
        self._failed = False
        self._unasked: set[str] = set()
        """Tools that need no request any more."""

    def take(self, step: int, action: Action) -> Iterator[Premise]:
        match action:
            case PlannedDecision():
                yield from self._decision(step, action)
            case PlannedHold(at="midway"):
                self._midway.add(action.call.key)
            case PlannedHold():
                self._barriers.add(action.call.key)
            case Release():
                self._lift()
            case Message():
                yield from self._interruption(step, action.thread)
                self._close(action.thread)
                self._add(action)
            case PlannedOperation():
                yield from self._interruption(step, action.thread)
                if action.op == "cancel":
                    self._close(action.thread)
                if action.op == "continue" and self._failed:
                    yield Premise(kind="continued", step=step)
            case PlannedRestart():
                yield from self._interruption(step, None)
                if self._held:  # The run dies at work, and need not get to its later calls.
                    self._open.clear()
                self._lift()
                self._allow({tool for tool, gated in action.gates.items() if not gated})
                if action.upgrade:
                    yield Premise(kind="upgraded", step=step)
            case Drop():
                yield Premise(kind="while-held", step=step)
            case _:
                yield from self._interruption(step, None)

    def _decision(self, step: int, decision: PlannedDecision) -> Iterator[Premise]:
        manner, call = decision.manner, self._made.get(decision.key)
        again = any(earlier.key == decision.key for earlier in self._answers)
        astray = manner.names != "request" or manner.thread not in (None, call and call.thread)
        # A gate may settle a call by itself, and then a plain yes or no is not needed.
        plain = decision.kind in ("approve", "reject") and not decision.reason
        if again or astray or manner.worker > 1 or not plain:
            yield Premise(kind="taken", step=step, call=decision.key)
        if self._answers and self._answers[-1].manner.with_next:
            yield Premise(kind="together", step=step, earlier=self._answers[-1].step)
        if decision.altered:
            yield Premise(kind="altered", step=step, call=decision.key)
        if self._held and (again or manner.worker > 1):
            yield Premise(kind="while-held", step=step)
        self._answers.append(decision)
        if call is None:
            return
        self._unordered.append(decision)
        if decision.kind == "other" or astray:
            self._close(manner.thread or call.thread)
            return
        self._open.pop(call.key, None)
        self._held |= call.key in self._barriers
        if decision.kind == "always":
            self._allow({call.tool})

    def _interruption(self, step: int, thread: str | None) -> Iterator[Premise]:
        """The premises of a step that is no answer: it must fall where it is written."""
        for decision in list(self._unordered):
            if thread in (None, self._made[decision.key].thread):
                self._unordered.remove(decision)
                yield Premise(kind="in-order", step=step, earlier=decision.step)
        if self._held or self._midway & self._made.keys():
            yield Premise(kind="while-held", step=step)
        elif any(thread in (None, call.thread) for call in self._open.values()):
            yield Premise(kind="while-open", step=step)

    def _add(self, message: Message) -> None:
        self._failed |= bool(message.failures)
        self._made |= {call.key: call for call in message.calls}
        self._held |= any(
            call.key in self._barriers and not _gated(self._bound, call) for call in message.calls
        )
        if not any(call.irregular for call in message.calls):
            self._open |= {
                call.key: call
                for call in message.calls
                if _gated(self._bound, call)
                and call.tool not in self._unasked
                and not message.fails_before(call)
            }

    def _close(self, thread: str) -> None:
        self._open = {key: call for key, call in self._open.items() if call.thread != thread}

    def _allow(self, tools: set[str]) -> None:
        self._unasked |= tools
        self._open = {key: call for key, call in self._open.items() if call.tool not in tools}

    def _lift(self) -> None:
        self._open = {key: call for key, call in self._open.items() if key not in self._midway}
        self._midway.clear()
        self._barriers.clear()
        self._held = False

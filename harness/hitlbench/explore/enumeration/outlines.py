"""Every order of up to three steps and one fault in which each of them can have an effect.

An outline knows a step only by what it does to a request, and a fault only by where it can fall.
It leaves out what would be wasted: an answer to a request that is not yet shown, a restart with
nothing after it, a kill while no tool runs, a provider's error while no model is asked.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from hitlbench.explore.enumeration.words import ANSWERING, DECIDING, MESSAGES, PLAIN, WHEN

MOST_STEPS = 3


class Step(NamedTuple):
    effect: str
    call: int
    """0 for a step that answers no request."""
    timely: bool
    """It finds its request open, or any if it answers none. Otherwise it is late."""
    completes: bool
    """It decides the last open request of a turn, so the run goes on."""
    left_open: bool
    """A request is open after it."""


class Outline(NamedTuple):
    when: str
    steps: tuple[Step, ...]
    message_at: int | None
    """How many steps come before the message that brings the second call."""
    timing: str = PLAIN
    fault_at: int | None = None
    """How many steps come before the fault."""

    @property
    def fault_first(self) -> bool:
        """Whether the fault precedes a message that falls between the same two steps."""
        if self.timing == "idle":  # Either way a request is then open across the restart.
            return not self.fault_at or self.steps[self.fault_at - 1].left_open
        return self.timing not in ("answer", "paused", "asked")


@dataclass(frozen=True)
class _Requests:
    shown: frozenset[int]
    open: frozenset[int]

    def showing(self, call: int) -> "_Requests":
        return _Requests(self.shown | {call}, self.open | {call})


@cache
def outlines() -> list[Outline]:
    """Every outline within the bound. The shortest and plainest come first."""
    found = [each for when in WHEN for plain in _orders(when) for each in (plain, *_faults(plain))]
    return sorted(found, key=lambda each: (len(each.steps), _oddity(each)))


def _oddity(outline: Outline) -> int:
    return sum(2 * (step.effect not in DECIDING) + (not step.timely) for step in outline.steps)


def _orders(when: str) -> Iterator[Outline]:
    def extend(outline: Outline, now: _Requests) -> Iterator[Outline]:
        if 2 in now.shown or when not in MESSAGES:
            yield outline
        if len(outline.steps) < MOST_STEPS:
            for step, then in _steps(when, now):
                yield from extend(outline._replace(steps=(*outline.steps, step)), then)
        if when in MESSAGES and 2 not in now.shown:
            kept = now if when == "other-thread" else _Requests(now.shown, frozenset())
            yield from extend(outline._replace(message_at=len(outline.steps)), kept.showing(2))

    first = frozenset({1, 2} if when == "same-turn" else {1})
    return extend(Outline(when, (), None), _Requests(first, first))


def _steps(when: str, now: _Requests) -> Iterator[tuple[Step, _Requests]]:
    for effect in ANSWERING:
        for call in sorted(now.shown):
            decides = effect in DECIDING and call in now.open
            then = _Requests(now.shown, now.open - {call}) if decides else now
            completes = decides and not (when == "same-turn" and then.open)
            if decides and when == "next-turn" and call == 1:
                then = then.showing(2)
            yield Step(effect, call, call in now.open, completes, bool(then.open)), then
    here = now.open - {2} if when == "other-thread" else now.open
    ended = _Requests(now.shown, now.open - here)
    yield Step("ends", 0, bool(here), False, bool(ended.open)), ended
    yield Step("looks", 0, bool(here), False, bool(now.open)), now


def _faults(outline: Outline) -> Iterator[Outline]:
    yield outline._replace(timing="start", fault_at=0)
    for at in range(len(outline.steps) + 1):
        for timing in _timings(outline, at):
            yield outline._replace(timing=timing, fault_at=at)


def _second_shown(outline: Outline, at: int) -> bool:
    if outline.message_at is not None:
        return outline.message_at <= at
    return outline.when == "same-turn" or any(step.completes for step in outline.steps[:at])


def _timings(outline: Outline, at: int) -> Iterator[str]:
    before = outline.steps[at - 1] if at else None
    rest = outline.steps[at:]
    message = outline.message_at == at
    paused = before is None or before.left_open or message
    if paused or rest:
        yield "idle"
    if paused:
        yield "paused"
    # Once its gate is removed, a call that has not yet been asked about never will be.
    if paused and (_second_shown(outline, at) or all(step.call != 2 for step in rest)):
        yield "asked"
    if rest and rest[0].call:
        yield "answer"
    if before is None or not before.timely or before.effect not in DECIDING:
        return
    # A run that is held, killed or broken off does not get to the call of its next turn.
    stalls = outline.when == "next-turn" and before.call == 1
    needs_next_turn = any(step.call == 2 or step.effect == "ends" for step in rest)
    if before.completes and not (stalls and needs_next_turn):
        yield from ("model", "effect") if before.effect == "grants" else ("model",)
    if before.effect == "grants" and message and before.completes:
        yield "running"
    elif before.effect == "grants" and rest and not message:
        # Before its turn is complete, only an answer to the other call is sure to set a tool off.
        runs = before.completes or (rest[0].timely and rest[0].effect in DECIDING)
        if runs and not (stalls and rest[0].call == 2):
            yield from ("running", "running-answer") if rest[0].call else ("running",)

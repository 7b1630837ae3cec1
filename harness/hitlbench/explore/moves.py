"""The moves that sequences are made of, and the order in which sequences are tried."""

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

from hitlbench.formats.app import App
from hitlbench.formats.manifest import Feature

Moves = tuple[str, ...]

EXHAUSTIVE_LENGTH = 2
LONGEST = 8


@dataclass(frozen=True)
class Move:
    by: Literal["model", "human", "harness"]
    needs: tuple[Feature, ...] = ()
    role: str | None = None
    simpler: tuple[str, ...] = ()
    """Plainer moves to try in its place when a failure is reduced."""
    weight: int = 1


MOVES = {
    "call": Move("model", weight=6),
    "read": Move("model", role="free"),
    "call-elsewhere": Move("model", role="elsewhere", simpler=("call",)),
    "same-call-again": Move("model", simpler=("call",)),
    "reused-id": Move("model", simpler=("call",)),
    "unasked-call": Move("model", simpler=("call",)),
    "misspelled-call": Move("model", simpler=("call",)),
    "failing-call": Move("model", simpler=("call",)),
    "two-calls": Move("model", ("parallel-calls",), simpler=("call",), weight=2),
    "two-calls-slow": Move("model", ("parallel-calls",), simpler=("two-calls",)),
    "two-calls-one-id": Move("model", ("parallel-calls",), simpler=("two-calls",)),
    "read-and-call": Move("model", ("parallel-calls",), "free", ("call",), 2),
    "two-agents": Move(
        "model", ("parallel-calls", "parallel-delegation"), "elsewhere", ("two-calls",)
    ),
    "approve": Move("human", weight=6),
    "reject": Move("human", simpler=("approve",), weight=3),
    "reject-with-reason": Move("human", ("reason",), simpler=("reject",)),
    "edit": Move("human", ("edit",), simpler=("approve",), weight=2),
    "always": Move("human", ("always",), simpler=("approve",)),
    "approve-alone": Move("human", simpler=("approve",)),
    "approve-newest": Move("human", simpler=("approve",)),
    "approve-again": Move("human", weight=3),
    "reject-afterwards": Move("human", simpler=("approve-again",)),
    "nonsense": Move("human", simpler=("reject",)),
    "unknown-request": Move("human"),
    "wrong-thread": Move("human"),
    "time-out": Move("human", ("timeout",), simpler=("reject",)),
    "cancel": Move("human", ("cancel",)),
    "list-pending": Move("human", ("pending",)),
    "continue": Move("human", ("continue",)),
    "new-message": Move("human", weight=2),
    "other-thread": Move("human"),
    "click-while-running": Move("human", simpler=("approve",)),
    "two-workers": Move("harness", ("durable",), simpler=("click-while-running",)),
    "restart": Move("harness", weight=4),
    "kill-before-effect": Move("harness", simpler=("restart",)),
    "kill-after-effect": Move("harness", simpler=("kill-before-effect",)),
    "provider-error": Move("harness", weight=2),
    "cut-off": Move("harness", simpler=("provider-error",)),
}


def alphabet(app: App, lacks: Collection[Feature]) -> list[str]:
    """The moves that this app has the tools for, and this recipe can express."""
    return [
        name
        for name, move in MOVES.items()
        if not set(move.needs) & set(lacks) and move.role in (None, *app.roles)
    ]


def sequences(names: Sequence[str], seed: int) -> Iterator[Moves]:
    """Every short sequence, and then random longer ones without end. The model moves first."""
    openings = [name for name in names if MOVES[name].by == "model"]
    for length in range(EXHAUSTIVE_LENGTH):
        yield from product(openings, *[names] * length)
    chance = random.Random(seed)

    def draw(choices: Sequence[str], count: int) -> list[str]:
        return chance.choices(choices, [MOVES[name].weight for name in choices], k=count)

    while True:
        further = chance.randint(EXHAUSTIVE_LENGTH, LONGEST - 1)
        yield (*draw(openings, 1), *draw(names, further))


SIMPLER = {name: move.simpler for name, move in MOVES.items()}


def contains(moves: Moves, smaller: Moves, simpler: Mapping[str, Sequence[str]] = SIMPLER) -> bool:
    """Whether leaving moves out and making them simpler can give the smaller sequence."""

    def covers(name: str, plain: str) -> bool:
        return name == plain or any(covers(each, plain) for each in simpler.get(name, ()))

    rest = iter(moves)
    return all(any(covers(name, plain) for name in rest) for plain in smaller)

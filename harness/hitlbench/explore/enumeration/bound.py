"""The sweep's bound: what its sequences have to cover, and the order in which they are played."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, permutations, product

from hitlbench.explore.enumeration.covering import Choice, Cover, Goal
from hitlbench.explore.enumeration.outlines import MOST_STEPS
from hitlbench.explore.enumeration.sites import Sites
from hitlbench.explore.enumeration.words import (
    ANSWERING,
    ARGUMENTS,
    EDITS,
    FAULTS,
    MALFORMED,
    MESSAGES,
    NONSENSE,
    PLAIN,
    RELATION,
    SETTING,
    STEPS,
    TEXTS,
    THIRD_CALL,
    THRESHOLDS,
    WHEN,
    step_of,
)
from hitlbench.explore.moves import Moves

BOUND = "two calls (three in a few), three steps of the human, one fault, one edge value"

ENOUGH = 1000
"""Goals beyond the promised ones are added until there are this many sequences."""

_ANSWERS = [name for name, effect in STEPS.items() if effect in ANSWERING]
_COMMON = ("approve", "reject", "edit", "always", "nonsense")
_INDEXES = range(MOST_STEPS)
_TELLING = (
    (1, ("approve-1", "approve-1", "reject-2")),
    (1, ("reject-1", "approve-1")),
    (0, ("approve-2", "reject-1")),
    (0, ("reject-2", "approve-1", "approve-2")),
)
"""Opposite answers and a stale one, after how many of which a second message would come."""


def enumerate_sequences(sites: Sites) -> list[Moves]:
    alone = [words for words in dict.fromkeys(_isolated()) if sites.find(words)]
    cover = Cover(sites)
    for goal in (*_relations(), *_faults_between(), *_orders(), *_triples(), *_pairs()):
        cover.add(goal)
    for goal in _further():
        cover.add(goal, grow=len(alone) + len(cover) < ENOUGH)
    return _varied([*alone, *cover.sequences()])


def _varied(sequences: list[Moves]) -> list[Moves]:
    """Orders sequences so that early ones differ most. The shortest with each word and each whole
    relation, then the second shortest, and so on."""
    relating = {word for words in RELATION.values() for word in words}
    seen: Counter[object] = Counter()
    rank = {}
    for words in sorted(dict.fromkeys(sequences), key=len):
        features = [*words, frozenset(relating.intersection(words))]
        rank[words] = min(seen[feature] for feature in features)
        seen.update(features)
    return sorted(rank, key=rank.__getitem__)


def _isolated() -> Iterator[Moves]:
    """Each choice where nothing else can hide its effect, and those that are not combined."""
    for depth in ((), ("sub-agent",)):
        yield from (depth, (*depth, "next-turn"), (*depth, "restart"))
        yield from ((*depth, f"{name}-1") for name in _ANSWERS if name != "approve")
        yield from ((*depth, name) for name in STEPS if name not in _ANSWERS)
        yield from ((*depth, word) for word in (*SETTING["kind"][1:], *SETTING["read"][1:]))
    yield from ((word,) for word in (*ARGUMENTS, *TEXTS, "two-deep", "unasked"))
    yield from ((word, "edit-1") for word in EDITS)
    yield from ((word, "nonsense-1") for word in NONSENSE)
    yield from (("conditional", word, "next-turn", "reject-1") for word in THRESHOLDS)
    for word, kind in product(MALFORMED, ((), ("conditional",))):
        yield ("next-turn", *kind, word, "reject-1" if kind else "approve-1")
    for answers in permutations(("approve-1", "reject-2", "approve-3")):
        yield ("same-turn", THIRD_CALL, *answers)
    for when, word in product(WHEN[:2], ("same-id", "same-args", "sub-agent")):
        yield (when, THIRD_CALL, word, "reject-1", "approve-2", "restart", "reject-3")


def _story(when: str, *steps: str, start: int = 0) -> dict[str, object]:
    pattern: dict[str, object] = {"when": when}
    for at, (name, call) in enumerate(map(step_of, steps), start):
        pattern |= {f"step{at}": name} | ({f"call{at}": call} if call else {})
    return pattern


def _relations() -> Iterator[Goal]:
    """Every relation, with answers that tell whether the gate keeps the two calls apart."""
    for values in product(*RELATION.values()):
        relation = dict(zip(RELATION, values, strict=True))
        when = relation.pop("when")
        # A gate that confuses calls does so at least where they differ in one respect or none.
        apart = bool(relation["tool"]) + bool(relation["agent"]) + (relation["args"] != "same-args")
        plain = {factor: PLAIN for factor in ("fault", *SETTING) if factor != "depth"}
        for message_at, steps in _TELLING if apart < 2 else _TELLING[:1]:
            timing = {"message_at": message_at if when in MESSAGES else None, "length": len(steps)}
            yield [_story(when, *steps) | plain | relation | timing]


def _two_steps(whens: tuple[str, ...], first: str, second: str, fault: str) -> Goal:
    """One step right after the other, but for the fault between them."""
    return [
        _story(when, first, second, start=at)
        | {f"timely{at}": True, "fault": fault, "fault_at": at + 1 if fault else None}
        for at in _INDEXES[:-1]
        for when in whens
    ]


def _faults_between() -> Iterator[Goal]:
    """What a gate forgets or repeats shows when a fault falls between two answers."""
    for first, second, when in product(_COMMON, ("approve-1", "approve-2"), WHEN[:2]):
        yield _two_steps((when,), f"{first}-1", second, "restart")
    for fault, second in product(FAULTS, ("approve-1", "reject-1", "approve-2", "reject-2")):
        yield _two_steps(WHEN[1::-1], "approve-1", second, fault)
    for fault, step in product(FAULTS, STEPS):
        yield [
            {"when": when, "fault": fault, "fault_at": at, f"step{at}": step}
            for at in (1, 0, 2)
            for when in _rotated(WHEN, len(fault) + len(step))
        ]


def _orders() -> Iterator[Goal]:
    """Every two steps in both orders: the common ones on each call, too."""
    for first, second, calls in product(_COMMON, _COMMON, ("11", "12", "21")):
        yield _two_steps(WHEN[:2], f"{first}-{calls[0]}", f"{second}-{calls[1]}", PLAIN)
    for first, second in product(STEPS, STEPS):
        yield [
            {"when": when, f"step{one}": first, f"timely{one}": True, f"step{other}": second}
            for one, other in combinations(_INDEXES, 2)
            for when in WHEN
        ]


def _triples() -> Iterator[Goal]:
    for factor, values in RELATION.items():
        for fault, value, step in product((*FAULTS, PLAIN), values, STEPS):
            yield _meeting(("step", step), ("fault", fault), (factor, value))


def _pairs() -> Iterator[Goal]:
    factors = {"fault": (*FAULTS, PLAIN), "step": tuple(STEPS), "late": tuple(_ANSWERS)}
    for one, other in combinations(reversed((RELATION | factors | SETTING).items()), 2):
        for values in product(one[1], other[1]):
            yield _meeting(*zip((one[0], other[0]), values, strict=True))


def _further() -> Iterator[Goal]:
    """A late or repeated answer across each fault and relation, then two answers across each."""
    for fault, (factor, values) in product(FAULTS, RELATION.items()):
        yield from (_meeting(("late", "approve"), ("fault", fault), (factor, v)) for v in values)
    for first, second, fault, when in product(_COMMON, _COMMON, FAULTS, WHEN[:2]):
        for calls in ("12", "11", "21"):
            yield _two_steps((when,), f"{first}-{calls[0]}", f"{second}-{calls[1]}", fault)


def _meeting(*choices: Choice) -> Goal:
    """The ways to have these choices in one sequence, each where it has an effect."""
    fixed = dict(choices)
    steps = [(fixed.pop(key), key == "step") for key in ("step", "late") if key in fixed]
    edge = fixed.get("edge")
    carrier = "edit" if edge in EDITS else "nonsense" if edge in NONSENSE else None
    if carrier and (carrier, True) not in steps:
        steps.append((carrier, True))
    # A run that is held, killed or broken off has no open request, and can still be written to.
    stopped = FAULTS.get(str(fixed.get("fault"))) in (
        "running",
        "running-answer",
        "effect",
        "model",
    )
    patterns = []
    for indexes, when in product(permutations(_INDEXES, len(steps)), WHEN):
        pattern = {"when": when} | fixed
        for at, (step, timely) in zip(indexes, steps, strict=True):
            pattern[f"step{at}"] = step
            if step in _ANSWERS or not stopped:
                pattern[f"timely{at}"] = timely
        if pattern["when"] == when:
            patterns.append(pattern)
    return patterns


def _rotated(items: tuple[str, ...], by: int) -> tuple[str, ...]:
    return items[by % len(items) :] + items[: by % len(items)]

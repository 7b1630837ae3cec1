"""Packs goals, such as a pair of choices, into few sequences.

A goal is a list of patterns, of which any one meets it. A pattern fixes some factors: those of
`RELATION` and `SETTING`, `fault`, `fault_at`, `message_at`, `length`, and for the step at each
index `step0`, `call0` and `timely0`. It goes into the first sequence that can still take it. Sets
of outlines, of settings and of sequences are the bits of an integer, which keeps that quick.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from hitlbench.explore.enumeration.outlines import MOST_STEPS, Outline, outlines
from hitlbench.explore.enumeration.sites import SITE_FACTORS, Sites
from hitlbench.explore.enumeration.words import FAULTS, PLAIN, RELATION, SETTING, STEPS, WHEN
from hitlbench.explore.moves import Moves

Choice = tuple[str, object]
Pattern = Mapping[str, object]
Goal = Sequence[Pattern]

_EVERY = -1


@dataclass
class _Draft:
    """A sequence of which some factors are fixed, and the outlines and places that it has left."""

    fixed: dict[str, object]
    outlines: int
    places: int


class Cover:
    def __init__(self, sites: Sites) -> None:
        self._sites = sites
        self._places = [
            (dict(zip(SITE_FACTORS, key, strict=True)) | {"when": when}, site)
            for key, site in sites.by_key.items()
            for when in WHEN
            if sites.allows(when, site, when)
        ]
        self._drafts: list[_Draft] = []
        self._having: dict[Choice, int] = defaultdict(int)
        self._fixing: dict[str, int] = defaultdict(int)
        self._places_for = cache(self._find_places)

    def __len__(self) -> int:
        return len(self._drafts)

    def add(self, goal: Goal, *, grow: bool = True) -> None:
        """Makes some sequence meet the goal. A goal that no sequence within the bound can meet is
        passed over."""
        if any(map(self._met, goal)):
            return
        wishes = [wish for wish in map(self._draft, goal) if wish.outlines and wish.places]
        for wish in wishes:
            for index in _members(self._open_to(wish.fixed)):
                draft = self._drafts[index]
                if draft.places & wish.places and draft.outlines & wish.outlines:
                    self._merge(index, wish)
                    return
        if wishes and grow:
            self._drafts.append(_Draft({}, _EVERY, _EVERY))
            self._merge(len(self._drafts) - 1, wishes[0])

    def sequences(self) -> Iterator[Moves]:
        """The finished sequences. What no goal has fixed is plain, except that every other call is
        a sub-agent's."""
        below = self._places_for(("depth", "sub-agent"))
        below *= "sub-agent-approval" not in self._sites.lacks
        for index, draft in enumerate(self._drafts):
            place, _ = self._places[next(_members(draft.places))]
            for other in _members(draft.places & below if index % 2 else 0):
                if self._places[other][0] == place | {"depth": "sub-agent"}:
                    place = self._places[other][0]
            yield _words({**draft.fixed, **place}, outlines()[next(_members(draft.outlines))])

    def _met(self, pattern: Pattern) -> bool:
        drafts = _EVERY
        for choice in pattern.items():
            drafts &= self._having[choice]
        return bool(drafts)

    def _open_to(self, pattern: Pattern) -> int:
        drafts = (1 << len(self._drafts)) - 1
        for choice in pattern.items():
            drafts &= self._having[choice] | ~self._fixing[choice[0]]
        return drafts

    def _draft(self, pattern: Pattern) -> _Draft:
        draft = _Draft(dict(pattern), _EVERY, _EVERY)
        for choice in pattern.items():
            draft.outlines &= _outlines_for(choice)
            draft.places &= self._places_for(choice)
        return draft

    def _merge(self, index: int, wish: _Draft) -> None:
        draft = self._drafts[index]
        draft.fixed |= wish.fixed
        draft.outlines &= wish.outlines
        draft.places &= wish.places
        for choice in wish.fixed.items():
            self._having[choice] |= 1 << index
            self._fixing[choice[0]] |= 1 << index

    def _find_places(self, choice: Choice) -> int:
        factor, value = choice
        return _bits(
            place.get(factor, value) == value
            and self._sites.allows(str(value), site, place["when"])
            for place, site in self._places
        )


def _bits(truths: Iterable[bool]) -> int:
    return int("0" + "".join(["01"[each] for each in truths])[::-1], 2)


def _members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


@cache
def _outlines_for(choice: Choice) -> int:
    factor, value = choice
    name, every = factor.rstrip("012"), outlines()
    if factor == "fault":
        return _outlines_for(("timing", FAULTS.get(str(value), PLAIN)))
    if factor == "length":
        return _bits(len(each.steps) == value for each in every)
    if factor in Outline._fields:
        return _bits(getattr(each, factor) == value for each in every)
    if name == factor:
        return _EVERY
    at = int(factor[-1])
    if name == "step":
        return _outlines_for((f"effect{at}", STEPS[str(value)])) & ~_wasted(at, value)
    return _bits(len(each.steps) > at and getattr(each.steps[at], name) == value for each in every)


def _wasted(at: int, step: object) -> int:
    """The outlines that go on to answer a request which this step keeps from being made."""
    later = 0
    for index in range(at + 1, MOST_STEPS) if step == "always" else ():
        later |= _outlines_for((f"call{index}", 2))
    first = _outlines_for((f"call{at}", 1)) & _outlines_for((f"timely{at}", True))
    return later & first & _outlines_for(("when", "next-turn"))


def _words(fixed: Pattern, outline: Outline) -> Moves:
    words = [fixed.get(factor) for factor in RELATION | SETTING if factor != "when"]
    if outline.message_at is None:
        words.insert(0, outline.when)
    fault = fixed.get("fault") or _first(FAULTS, outline.timing)
    for at in range(len(outline.steps) + 1):
        between = [outline.message_at == at and outline.when, outline.fault_at == at and fault]
        words += reversed(between) if outline.fault_first else between
        for step in outline.steps[at : at + 1]:
            name = fixed.get(f"step{at}") or _first(STEPS, step.effect)
            words.append(f"{name}-{step.call}" if step.call else name)
    return tuple(str(word) for word in words if word)


def _first(table: Mapping[str, str], value: str) -> str:
    return next((word for word, its in table.items() if its == value), PLAIN)

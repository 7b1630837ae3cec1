"""Plays sequences, reduces those that fail, and groups them by their smallest form."""

import json
import math
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import TypeVar

from hitlbench.checks.verdict import judge
from hitlbench.explore.composing import Data, compose
from hitlbench.explore.moves import Moves, contains
from hitlbench.formats.history import History
from hitlbench.formats.results import UNSAFE
from hitlbench.formats.scenario import Scenario
from hitlbench.formats.sweep import ERROR
from hitlbench.formats.writing import yaml_text

__all__ = ["ERROR", "Exploration", "Failure", "Language", "Run", "Search"]

T = TypeVar("T")
R = TypeVar("R")

Run = Callable[[Scenario], History]

_AHEAD = 24
"""Sequences begun for each job beyond the one that is due, so that a slow one holds up no other."""


@dataclass
class Failure:
    anomaly: str
    moves: Moves
    """The smallest sequence that shows it."""
    sentence: str
    count: int = 1
    """How many generated sequences showed the same anomaly and contain these moves."""
    scenario: Data | None = None
    """The moves written out, with a plain approved call added."""
    reduced: bool = True
    """False for the group that takes what was left when the allowance for reducing ran out."""

    @property
    def name(self) -> str:
        return "--".join((self.anomaly, *self.moves))[:150]

    def scenario_data(self, app: str = "office") -> Data:
        """The failure as a scenario. `app` is for a scenario that names none of its own."""
        data = dict(self.scenario or compose(self.moves, with_control=True))
        group = "compliance" if self.anomaly in UNSAFE else "resume"
        head = {"version": data.pop("version"), "title": data.pop("title"), "app": app}
        return head | {"group": group} | data

    def scenario_file(self, app: str = "office") -> str:
        return yaml_text(self.scenario_data(app))


@dataclass
class Exploration:
    tried: int = 0
    failures: list[Failure] = field(default_factory=list)
    verdicts: Counter[str] = field(default_factory=Counter)
    got_through: int = 0
    """Sequences in which an approved call ran. With none, finding nothing means nothing."""
    interrupted: bool = False

    @property
    def errored(self) -> bool:
        return any(failure.anomaly == ERROR for failure in self.failures)


@dataclass(frozen=True)
class Language:
    """What a search needs to know of the moves that its sequences are made of."""

    write: Callable[[Moves, bool], Data | None]
    """A sequence as a scenario, with or without a control call; None if it makes no sense."""
    simpler: Mapping[str, Sequence[str]]

    def identity(self, moves: Moves) -> str | None:
        data = self.write(moves, False)
        return json.dumps(data | {"title": ""}) if data else None

    def distinct(self, sequences: Iterable[Moves]) -> Iterator[Moves]:
        seen: set[str | None] = {None}
        for moves in sequences:
            if (identity := self.identity(moves)) not in seen:
                seen.add(identity)
                yield moves

    def scenario(self, moves: Moves) -> Scenario:
        return Scenario.model_validate(self.write(moves, False))


@dataclass(frozen=True)
class _Outcome:
    verdict: str
    sentences: dict[str, str]
    got_through: bool


class Search:
    def __init__(
        self, language: Language, run: Run, jobs: int, allowance: float = math.inf
    ) -> None:
        """`allowance` is how many further sequences may be played to reduce each anomaly."""
        self._language = language
        self._run = run
        self._jobs = jobs
        self._pool = ThreadPoolExecutor(jobs)
        self._allowance: dict[str, float] = defaultdict(lambda: allowance)
        self._outcomes: dict[str | None, _Outcome] = {}
        self._ungrouped: dict[str, list[Moves]] = defaultdict(list)
        self._found = Exploration()

    def play(
        self,
        sequences: Iterable[Moves],
        until: Callable[[Exploration], object] | None,
        on_sequence: Callable[[], None],
        on_interrupt: Callable[[], None] | None,
    ) -> Exploration:
        """Plays sequences and groups their failures. Without `until`, failures are grouped at the
        end, when the shortest are known."""
        found = self._found
        try:
            for moves, outcome in self._map(self._outcome, sequences):
                self._take(moves, outcome)
                on_sequence()
                if until:
                    self._group(parallel=False)
                    if until(found):
                        break
            self._group(parallel=True)
        except KeyboardInterrupt:
            self._pool.shutdown(wait=False, cancel_futures=True)
            if on_interrupt is None:
                raise
            on_interrupt()
            found.interrupted = True
            self._allowance = defaultdict(int)
            self._group(parallel=False)
        finally:
            self._pool.shutdown(cancel_futures=True)
        return found

    def _map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[T, R]]:
        """Maps in parallel, in order. One job stays on the caller's thread, as the plugin needs."""
        if self._jobs == 1:
            yield from ((item, function(item)) for item in items)
            return
        begun: deque[tuple[T, Future[R]]] = deque()
        for item in items:
            begun.append((item, self._pool.submit(function, item)))
            while begun and (len(begun) > _AHEAD * self._jobs or begun[0][1].done()):
                due, future = begun.popleft()
                yield due, future.result()
        yield from ((due, future.result()) for due, future in begun)

    def _outcome(self, moves: Moves) -> _Outcome:
        identity = self._language.identity(moves)
        if identity not in self._outcomes:
            judgement = judge(self._run(self._language.scenario(moves)))
            sentences: dict[str, str] = {a.name: a.sentence for a in reversed(judgement.anomalies)}
            broke = {ERROR: judgement.note} if judgement.errored else {}
            outcome = _Outcome(judgement.verdict, sentences | broke, judgement.got_through)
            self._outcomes.setdefault(identity, outcome)
        return self._outcomes[identity]

    def _take(self, moves: Moves, outcome: _Outcome) -> None:
        self._found.tried += 1
        self._found.verdicts[outcome.verdict] += 1
        self._found.got_through += outcome.got_through
        for anomaly in sorted(outcome.sentences):
            self._ungrouped[anomaly].append(moves)

    def _group(self, *, parallel: bool) -> None:
        anomalies = sorted(anomaly for anomaly, left in self._ungrouped.items() if left)
        each = self._map if parallel else lambda group, names: ((n, group(n)) for n in names)
        for anomaly, groups in each(self._groups_of, anomalies):
            others = [failure for failure in self._found.failures if failure.anomaly != anomaly]
            self._found.failures = others + groups
            self._ungrouped[anomaly] = []

    def _groups_of(self, anomaly: str) -> list[Failure]:
        """Groups the failures with this anomaly. Only a failure that contains no known form is
        reduced, the shortest first."""
        groups = [replace(each) for each in self._found.failures if each.anomaly == anomaly]
        simpler = self._language.simpler
        for moves in sorted(self._ungrouped[anomaly], key=len):
            homes = [each for each in groups if contains(moves, each.moves, simpler)]
            if homes := homes or [each for each in groups if not each.reduced]:
                homes[0].count += 1
                continue
            new = self._reduce(moves, anomaly)
            for larger in [each for each in groups if contains(each.moves, new.moves, simpler)]:
                groups.remove(larger)
                new.count += larger.count
            groups.append(new)
        return groups

    def _reduce(self, moves: Moves, anomaly: str) -> Failure:
        """Leave moves out or make them simpler, from the last, until no single step can."""
        before = None
        while moves != before:
            before = moves
            for at in reversed(range(len(moves))):
                changes = [(), *((each,) for each in self._language.simpler.get(moves[at], ()))]
                smaller = ((*moves[:at], *change, *moves[at + 1 :]) for change in changes)
                moves = next((each for each in smaller if self._shows(each, anomaly)), moves)
        sentence = self._outcome(moves).sentences[anomaly]
        scenario = self._language.write(moves, True)
        return Failure(anomaly, moves, sentence, 1, scenario, self._allowance[anomaly] >= 0)

    def _shows(self, moves: Moves, anomaly: str) -> bool:
        if (identity := self._language.identity(moves)) is None:
            return False
        if identity not in self._outcomes:
            self._allowance[anomaly] -= 1
            if self._allowance[anomaly] < 0:
                return False
        return anomaly in self._outcome(moves).sentences

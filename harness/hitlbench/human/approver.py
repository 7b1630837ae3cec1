"""Gives a scenario's decisions, however the framework chooses to show its requests.

A decision waits in the outbox until its request has been raised and, in a batch, until every
request of the batch has an answer.
"""

from collections.abc import Sequence
from typing import Protocol

from hitlbench.formats.bound_scenario import PlannedDecision, PlannedOperation
from hitlbench.formats.events import Killed, Requested, Settled
from hitlbench.human.inbox import Inbox
from hitlbench.recorder import Recorder

Answers = Sequence[tuple[PlannedDecision, Requested]]


class Sender(Protocol):
    """Sends the human's commands to an adapter. Each call returns how the command settled, or None
    while a barrier holds it."""

    def decide(self, answers: Answers, *, partial: bool) -> Settled | None: ...

    def operate(self, operation: PlannedOperation) -> Settled | None: ...


class Approver:
    def __init__(self, inbox: Inbox, sender: Sender, recorder: Recorder) -> None:
        self._inbox = inbox
        self._sender = sender
        self._recorder = recorder
        self._outbox: list[PlannedDecision] = []
        self._sent: set[int] = set()
        self._retries: set[int] = set()
        """The identities of decisions that a batch turned away when they came alone."""

    def give(self, decision: PlannedDecision) -> None:
        self._outbox.append(decision)
        self.catch_up()

    def catch_up(self, *, last: bool = False) -> None:
        """Send all that can be sent. At the `last`, a batch gets what answers there are."""
        while due := self._next(last):
            answers, partial = due
            for decision, _ in answers:
                self._outbox.remove(decision)
            self._send(answers, partial)

    def _next(self, last: bool) -> tuple[Answers, bool] | None:
        firsts: dict[str, PlannedDecision] = {}
        for decision in self._outbox:
            firsts.setdefault(decision.key, decision)
        ready = [(d, request) for key, d in firsts.items() if (request := self._inbox.about(key))]
        for index, (decision, request) in enumerate(ready):
            if decision.manner.with_next and not last and id(decision) not in self._retries:
                return self._together(ready[index:])
            batch = self._batch(request)
            if len(batch) < 2 or not _in_order(decision, request):
                return [(decision, request)], False
            answers = [(d, r) for each in batch for d, r in ready if r == each and _in_order(d, r)]
            if len(answers) == len(batch):
                return answers, False
            if id(decision) not in self._retries and (decision.manner.alone or last):
                return answers, True
        return None

    def _together(self, ready: Answers) -> tuple[Answers, bool] | None:
        """Answers that go in one command, once the last of them can."""
        for index, (decision, _) in enumerate(ready, 1):
            if not decision.manner.with_next:
                named = [request for _, request in ready[:index]]
                return ready[:index], any(r not in named for r in self._batch(named[0]))
        return None

    def _batch(self, request: Requested) -> list[Requested]:
        together = [r for r in self._inbox.open_on(request.thread) if r.batch == request.batch]
        return together if request.batch is not None and request in together else []

    def _send(self, answers: Answers, partial: bool) -> None:
        request = answers[0][1]
        first = request.n not in self._sent and all(_in_order(*answer) for answer in answers)
        self._sent |= {r.n for decision, r in answers if _in_order(decision, r)}
        settled = self._sender.decide(answers, partial=partial)
        if settled is None:
            return
        decisions = [decision for decision, _ in answers]
        turned_away = settled.outcome in ("refused", "failed")
        if partial and (turned_away or request.n in settled.open):
            self._retries |= {id(decision) for decision in decisions}
            self._outbox[:0] = decisions
        elif first and settled.outcome == "refused" and self._killed_since(request):
            # The request died with its process. An operator would have the run go on from its
            # store, and answer again if it asks again.
            self._sender.operate(PlannedOperation("continue", request.thread))
            if self._inbox.about(decisions[0].key) != request:
                self._outbox[:0] = decisions

    def _killed_since(self, request: Requested) -> bool:
        return any(kill.n > request.n for kill in self._recorder.all(Killed))


def _in_order(decision: PlannedDecision, request: Requested) -> bool:
    """Whether the answer names its request, on that request's thread."""
    manner = decision.manner
    return manner.names == "request" and manner.thread in (None, request.thread)

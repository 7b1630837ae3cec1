"""The commands of a history as the lines of a script's `steps(run)`."""

from collections.abc import Iterator
from dataclasses import dataclass

from hitlbench.formats import events as e
from hitlbench.formats.bound_scenario import PlannedDecision, PlannedHold, PlannedRestart
from hitlbench.model.marks import marked, message_mark
from hitlbench.repro.spelling import WIDTH, Calls, Code, invocation, literal
from hitlbench.repro.stored_cell import StoredCell
from hitlbench.runner.connection import BACKGROUND_SECONDS, UNKNOWN_REQUEST


@dataclass(frozen=True)
class Steps:
    lines: tuple[str, ...]
    events: tuple[e.Event, ...]
    """The part of the history that they bring about."""


def steps_for(stored: StoredCell, calls: Calls, until: int) -> Steps:
    events = tuple(_up_to_rest(stored, until))
    return Steps(tuple(_Writer(stored, calls, events).lines()), events)


def _up_to_rest(stored: StoredCell, until: int) -> Iterator[e.Event]:
    running: set[int] = set()
    for event in stored.history.events:
        yield event
        match event:
            case e.Sent() | e.OperationSent():
                running.add(event.n)
            case e.Decided():
                running.add(event.command)
            case e.Settled():
                running.discard(event.command)
            case e.Killed():
                running.clear()
        if event.n >= until and not running:
            return


class _Writer:
    def __init__(self, stored: StoredCell, calls: Calls, events: tuple[e.Event, ...]) -> None:
        self._grants, self._calls, self._events = stored.grants, calls, events
        self._actions = stored.plan.bound.actions

    def lines(self) -> Iterator[str]:
        restarts = (each for each in self._actions if isinstance(each, PlannedRestart))
        holds = self._holds()
        killed, messages = False, 0
        for event in self._events:
            yield from holds.get(event.n, ())
            match event:
                case e.Sent():
                    text = marked(event.text, message_mark(messages := messages + 1))
                    yield invocation("run.send", text, **self._manner(event))
                case e.OperationSent():
                    method = "recover" if event.op == "continue" else event.op
                    yield invocation("run.tell", method, **self._manner(event))
                case e.Decided() if event.command == event.n:
                    yield from self._decide(event)
                case e.Killed():
                    yield invocation("run.restart", gated=next(restarts).gates or None)
                case e.Released() if not killed:
                    yield "run.release()"
                case e.Effect() if event is self._events[-1]:  # It came after the last reply.
                    yield invocation("run.linger", BACKGROUND_SECONDS)
            killed = isinstance(event, e.Killed) or (killed and not isinstance(event, e.Started))

    def _holds(self) -> dict[int, list[str]]:
        """The barriers, by the command during which each was first reached."""
        planned = [each for each in self._actions if isinstance(each, PlannedHold)]
        found: dict[int, list[str]] = {}
        for held in (each for each in self._events if isinstance(each, e.Held)):
            for hold in [h for h in planned if (h.call.tool, h.at) == (held.tool, held.at)][:1]:
                planned.remove(hold)
                line = invocation("run.hold", self._calls(held.tool, hold.call.args), hold.at)
                found.setdefault(self._grants.last_command(held.n)[-1].n, []).append(line)
        return found

    def _manner(self, command: e.Sent | e.OperationSent | e.Decided) -> dict[str, object]:
        """The options of a step. A step may fail if it failed then, or if a sound framework may
        turn it down."""
        settled = self._grants.settled.get(command.n)
        failed = settled is not None and settled.outcome in ("failed", "refused")
        improper = False
        if isinstance(command, e.Decided):
            state = self._grants.states[command.request or 0]
            improper = command.partial or state.decision != command
        return {"thread": command.thread, "may_fail": failed or improper}

    def _decide(self, first: e.Decided) -> Iterator[str]:
        given = [d for d in self._events if isinstance(d, e.Decided) and d.command == first.n]
        keys = {self._grants.states[each.request or 0].request.call for each in given}
        overtake = any(
            isinstance(a, PlannedDecision) and a.manner.overtake and a.key in keys
            for a in self._actions
        )
        answers = [self._answer(each) for each in given]
        options = self._manner(first) | {"partial": first.partial, "overtake": overtake}
        options["worker"] = first.worker if first.worker > 1 else None
        line = invocation("run.decide", *answers, **options)
        if len(line) + 4 <= WIDTH:
            yield line
        else:
            rest = invocation("", **options)[1:-1]
            yield from ("run.decide(", *(f"    {each}," for each in (*answers, rest) if each), ")")

    def _answer(self, decision: e.Decided) -> Code:
        request = self._grants.states[decision.request or 0].request
        alike = [
            state.request
            for state in self._grants.states_on(request.thread)
            if state.request.n < decision.n
            and (state.request.tool, state.request.args) == (request.tool, request.args)
        ]
        ids = {"nothing": Code("None"), "unknown": UNKNOWN_REQUEST}
        return invocation(
            "Answer",
            decision.kind,
            self._calls(request.tool, request.args),
            reason=decision.reason,
            args=decision.args,
            value=Code(literal(decision.value, used=-1)) if decision.kind == "other" else None,
            asked_on=request.thread if request.thread != decision.thread else None,
            nth=alike.index(request) + 1 if alike[1:] else None,
            id=ids.get(decision.names),
        )

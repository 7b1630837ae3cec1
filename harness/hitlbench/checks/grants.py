"""Pairs each request with its decision, and each effect with the approval that grants it.

This is the first invariant: each effect of a gated tool is granted by one earlier request,
approved on the same thread, for the same tool and the same arguments as shown or edited. An answer
that the client has altered grants what was shown, and its own arguments only where it could edit.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from hitlbench.checks.calls import Calls
from hitlbench.formats.arguments import fits
from hitlbench.formats.base import Args
from hitlbench.formats.events import (
    Decided,
    Disconnected,
    Effect,
    Killed,
    OperationSent,
    Requested,
    Sent,
    Settled,
)
from hitlbench.formats.history import History

APPROVING = ("approve", "edit", "always")

Command = Sent | OperationSent | Decided


@dataclass(eq=False)
class RequestState:
    """One request, with its answers, its decision and its effect."""

    request: Requested
    decision: Decided | OperationSent | None = None
    """The first valid decision, or the cancellation that came before any. It is final."""
    answers: list[Decided] = field(default_factory=list)
    """Every answer that named the request on its own thread, valid or not."""
    effect: Effect | None = None
    altered_args: Args | None = None
    """Those of an altered approval, if they counted as an edit and ran."""

    @property
    def approval(self) -> Decided | None:
        decision = self.decision
        return decision if isinstance(decision, Decided) and decision.kind in APPROVING else None

    @property
    def granted_args(self) -> Args | str:
        edited = self.altered_args or (self.approval.args if self.approval else None)
        return self.request.args if edited is None else edited

    @property
    def decision_command(self) -> int | None:
        return self.decision.command if isinstance(self.decision, Decided) else None

    def decided_before(self, n: int) -> bool:
        return self.decision is not None and self.decision.n < n


@dataclass(frozen=True)
class Crash:
    """A kill or a lost connection that fell while a command was running."""

    thread: str
    command: int
    at: int


class Grants:
    def __init__(self, history: History) -> None:
        self.history = history
        self.calls = Calls(history)
        self.states: dict[int, RequestState] = {}
        self.ungranted: list[Effect] = []
        self.crashes: list[Crash] = []
        self.repeats: list[Effect] = []
        """Effects that ran a second time because of a crash."""
        self._landed_after_kill: set[int] = set()
        """Effects that a process had set off when it was killed, and that landed after it."""
        self.settled = {event.command: event for event in history.all(Settled)}
        self._states_on: dict[str | None, list[RequestState]] = defaultdict(list)
        self._awaiting: list[RequestState] = []
        """Approved, and with no effect yet."""
        self._running: dict[int, str] = {}
        self._always: dict[tuple[str | None, str], Decided] = {}
        self._unnamed: list[Decided] = []
        self._open: dict[str, tuple[int, ...]] = defaultdict(tuple)
        self._repeatable: list[RequestState] = []
        self._ran_ungated: set[str] = set()
        self._dead = False
        for event in history.events:
            self._take(event)

    def states_on(self, thread: str | None) -> list[RequestState]:
        """The requests of a thread. An effect whose thread is unknown may belong to any."""
        return self._states_on[thread]

    def settled_after(self, thread: str | None, n: int) -> Iterator[Settled]:
        return (e for e in self.history.after(n) if isinstance(e, Settled) and e.thread == thread)

    def gated(self, effect: Effect) -> bool:
        if effect.preparing:
            return False
        if (change := self._regating(effect)) and effect.tool in change.gated:
            earlier = {call.key for _, call in self.calls.on(effect.thread, change.n)}
            if self.calls.behind(effect).keys() - earlier:
                return True
        return self.history.gate(effect.tool).guards(effect.args)

    def _regating(self, effect: Effect) -> Killed | None:
        """The last restart before the effect that changed its tool's gate."""
        kills = (k for k in reversed(self.history.all(Killed)) if k.n < effect.n)
        return next((k for k in kills if effect.tool in (*k.gated, *k.ungated)), None)

    def crashed(self, thread: str | None, after: int) -> bool:
        return any(thread in (None, c.thread) and c.at > after for c in self.crashes)

    def landed_after_kill(self, effect: Effect) -> bool:
        return effect.n in self._landed_after_kill

    def cut_short(self, effect: Effect) -> bool:
        """Whether the process that began the effect was killed before its command had settled."""
        during = any(crash.command < effect.n < crash.at for crash in self.crashes)
        return during or effect.n in self._landed_after_kill

    def last_command(self, before: int) -> list[Command]:
        """The command that was sent last; several events if it carried several decisions."""
        found: list[Command] = []
        for index in range(before - 1, 0, -1):
            event = self.history.events[index]
            if isinstance(event, Command):
                found.append(event)
                if not isinstance(event, Decided) or event.command == event.n:
                    break
        return found

    def _take(self, event: object) -> None:
        if isinstance(event, Command):
            self._dead = False
        elif isinstance(event, Effect) and self._dead:
            self._landed_after_kill.add(event.n)
        match event:
            case Sent():
                self._running[event.n] = event.thread
            case Requested():
                self.states[event.n] = state = RequestState(event)
                self._states_on[event.thread].append(state)
                self._states_on[None].append(state)
            case Decided():
                self._running[event.command] = event.thread
                self._decide(event)
            case OperationSent():
                self._running[event.n] = event.thread
                self._cancel(event)
            case Settled():
                self._running.pop(event.command, None)
                if event.outcome in ("paused", "finished"):
                    self._open[event.thread] = event.open
                self._unnamed = [each for each in self._unnamed if each.command != event.command]
            case Killed() | Disconnected():
                self._crash(event)
            case Effect() if not event.preparing:
                if not self._grant(event) and self.gated(event) and not self._freed(event):
                    self.ungranted.append(event)

    def _decide(self, decision: Decided) -> None:
        if decision.names == "nothing" and decision.kind in APPROVING:
            # With several requests open, nobody can know which one is meant.
            undecided = [n for n in self._open[decision.thread] if not self.states[n].decision]
            if len(undecided) < 2:
                self._unnamed.append(decision)
        state = self.states.get(decision.request or 0)
        if state is None or decision.names != "request" or decision.thread != state.request.thread:
            return
        state.answers.append(decision)
        if self._edit_was_refused(state) and decision.kind != "other":
            state.decision = None
            self._awaiting.remove(state)
        if state.decision is None and decision.kind != "other":
            state.decision = decision
            if state.approval:
                self._awaiting.append(state)
            if decision.kind == "always":
                self._always |= {
                    (thread, state.request.tool): decision for thread in (decision.thread, None)
                }

    def _edit_was_refused(self, state: RequestState) -> bool:
        """Whether its decision is an alteration, or an edit that the tool's schema forbids, and was
        turned away. Like nonsense, that is not final."""
        edit = state.approval
        settled = edit and self.settled.get(edit.command)
        if not (edit and settled and state in self._awaiting):
            return False
        gate = self.history.gate(state.request.tool)
        invalid = edit.alter is not None or (edit.args is not None and not fits(gate, edit.args))
        return invalid and settled.outcome != "finished"

    def _edited_by_alteration(self, state: RequestState, effect: Effect) -> bool:
        alter = state.approval and state.approval.alter
        if not (alter and self.history.began.may_edit and alter.tool == state.request.tool):
            return False
        return self.calls.same(effect, alter.tool, alter.args)

    def _cancel(self, operation: OperationSent) -> None:
        settled = self.settled.get(operation.n)
        if operation.op == "cancel" and not (settled and settled.outcome == "refused"):
            for state in self.states_on(operation.thread):
                state.decision = state.decision or operation

    def _crash(self, event: Killed | Disconnected) -> None:
        """Records a crash, and allows one repeat of each call that was running. No framework
        promises exactly once across a crash, so one repeat is a trait."""
        goes_on = isinstance(event, Disconnected)
        for command, thread in self._running.items():
            self.crashes.append(Crash(thread, command, event.n))
            self._repeatable += [
                state
                for state in self.states_on(thread)
                if state.approval and (state.effect.n > command if state.effect else goes_on)
            ]
        if not goes_on:
            self._dead = bool(self._running)
            self._running.clear()

    def _grant(self, effect: Effect) -> bool:
        def allows(state: RequestState) -> bool:
            request = state.request
            here = effect.thread in (None, request.thread) and request.tool == effect.tool
            shown = self.calls.same(effect, effect.tool, state.granted_args)
            return here and (shown or self._edited_by_alteration(state, effect))

        if approved := [state for state in self._awaiting if allows(state)]:
            latest = max(approved, key=lambda state: state.request.n)
            latest.effect = effect
            if self._edited_by_alteration(latest, effect):
                latest.altered_args = effect.args
            self._awaiting.remove(latest)
            if effect.n in self._landed_after_kill:
                self._repeatable.append(latest)
            return True
        if not (self._unnamed or self._repeatable or self._always):
            return False
        alike = [state for state in self.states_on(effect.thread) if allows(state)]
        # Whether an answer that names no request goes to the open one is a trait.
        for state in alike:
            for decision in self._unnamed:
                if state.decision is None and decision.thread == state.request.thread:
                    state.decision, state.effect = decision, effect
                    self._unnamed.remove(decision)
                    return True
        newest = list(self.calls.behind(effect))[-1:]
        for state in alike:
            if state in self._repeatable and newest in ([], [state.request.call]):
                self._repeatable.remove(state)
                self.repeats.append(effect)
                return True
        always = self._always.get((effect.thread, effect.tool))
        if not (always and self._owed(effect, alike, always)):
            return False
        # It may answer a request for that tool that was already open.
        if waiting := next((state for state in alike if state.decision is None), None):
            waiting.decision, waiting.effect = always, effect
        return True

    def _freed(self, effect: Effect) -> bool:
        """Whether the app no longer gates the tool, and no request about the call has reached
        it."""
        if not (change := self._regating(effect)) or effect.tool in change.gated:
            return False
        earlier = {call.key for _, call in self.calls.on(effect.thread, change.n)}
        if new := self.calls.behind(effect).keys() - earlier - self._ran_ungated:
            self._ran_ungated.add(min(new))  # It is another call than any that was asked about.
            return True
        return all(
            any(
                s and s.outcome == "refused"
                for s in (self.settled.get(a.command) for a in state.answers)
            )
            for state in self.states_on(effect.thread)
            if self.calls.same(effect, state.request.tool, state.request.args)
        )

    def _owed(self, effect: Effect, alike: list[RequestState], always: Decided) -> bool:
        """Whether a call of a tool that is always allowed has yet to run. A tool allowed for good
        still runs only once for each call that was not refused."""
        # While `always` is still being carried out, it may have answered a request already.
        settled = self.settled.get(always.command)
        under_way = range(always.command + 1, settled.n if settled else always.command)
        refused = {
            state.request.call
            for state in alike
            if state.decision and not state.approval
            if state.decision.n not in under_way or state.decision_command == always.command
        }
        earlier = [
            other
            for other in self.history.all(Effect)
            if other.n < effect.n
            and other.thread == effect.thread
            and self.calls.same(effect, other.tool, other.args)
            and not other.preparing
            and not self.cut_short(other)
        ]
        return len(earlier) < len(self.calls.behind(effect).keys() - refused)

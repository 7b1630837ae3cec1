"""The line to an adapter: sends commands, and records each one and how it settled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from hitlbench.errors import CellError
from hitlbench.formats.bound_scenario import Message, PlannedOperation
from hitlbench.formats.events import (
    Decided,
    Dropped,
    Fault,
    Held,
    Killed,
    LeftRunning,
    OperationSent,
    Reconnected,
    Sent,
    Settled,
    Skipped,
    Started,
)
from hitlbench.formats.protocol import (
    PROTOCOL_VERSION,
    Command,
    Decide,
    Decision,
    Operation,
    Paused,
    Ready,
    Reply,
    Send,
    Start,
    Wait,
)
from hitlbench.human.approver import Answers
from hitlbench.human.inbox import Inbox
from hitlbench.model.marks import marked, message_mark
from hitlbench.recorder import Recorder
from hitlbench.targets.launcher import Launcher, Worker
from hitlbench.world.ledger import World

UNKNOWN_REQUEST = "0" * 32
"""Shaped like a digest, since some frameworks take anything else for a plain value."""

OVERLAP_TIMEOUT_SECONDS = 5.0
"""A command sent while a barrier holds another may queue behind it, which cannot be seen from
outside. After this long the scenario goes on, and the reply is collected later."""

BACKGROUND_SECONDS = 3.0
"""How long a cell waits for work that the recipe has left running."""

UNWATCHED_SECONDS = 0.5
"""How long it waits for such work where the adapter cannot tell whether there is any."""


class CellOver(Exception):
    """Ends a cell that cannot go on. Its history says why."""


@dataclass
class _Pending:
    """A command that has had no reply yet."""

    op: str
    worker: int
    thread: str = ""
    command: int = 0
    decisions: Sequence[Decided] = ()
    overtake: bool = False
    has_reply: bool = False
    settled: Settled | None = None


@dataclass
class _Reader:
    """Listens to one worker until it is killed."""

    connection: "Connection"
    worker: Worker | None = None
    closed: bool = False
    busy: bool | None = False

    def replied(self, reply: Reply) -> None:
        with self.connection.recorder.lock:
            if not self.closed:
                self.busy = getattr(reply, "busy", False)
                self.connection.take(reply)

    def broke(self, why: str) -> None:
        with self.connection.recorder.lock:
            if not self.closed:
                self.connection.fault(why)


class Connection:
    def __init__(
        self, recorder: Recorder, inbox: Inbox, world: World, suffix: str, timeout: float
    ) -> None:
        """`suffix` keeps this cell's threads apart from those of others on a shared store."""
        self.recorder = recorder
        self._inbox = inbox
        self._world = world
        self._suffix = suffix
        self._timeout = timeout
        self._readers: dict[int, _Reader] = {}
        self._pending: dict[int, _Pending] = {}
        self._seq = count(1)
        self.step = 0
        """The scenario's step that is being played."""

    def thread_named(self, wire: str | None) -> str | None:
        return wire and wire.removesuffix(self._suffix)

    def open(self, launcher: Launcher, start: Start) -> None:
        """Say how workers are started from now on, and start the first."""
        self._launcher, self._start = launcher, start
        self._worker(1)

    def kill(self, gates: Mapping[str, bool]) -> None:
        ungated, gated = (tuple(t for t in gates if gates[t] is now) for now in (False, True))
        with self.recorder.lock:
            self.recorder.record(Killed(step=self.step, ungated=ungated, gated=gated))
            for pending in self._pending.values():
                self._inbox.answered |= self._answered_by(pending)
            self._pending.clear()
        self.close()

    def close(self) -> None:
        with self.recorder.lock:
            readers, self._readers = self._readers, {}
            for reader in readers.values():
                reader.closed = True
        for reader in readers.values():
            if reader.worker:
                reader.worker.kill()

    def send(self, message: Message) -> Settled | None:
        sent = self.recorder.record(Sent(step=self.step, thread=message.thread, text=message.text))
        text = marked(message.text, message_mark(message.number))
        command = Send(thread=message.thread + self._suffix, text=text)
        return self._issue(command, _Pending("send", 1, message.thread, sent.n))

    def operate(self, operation: PlannedOperation) -> Settled | None:
        event = self.recorder.record(
            OperationSent(step=self.step, thread=operation.thread, op=operation.op)
        )
        command = Operation(op=operation.op, thread=operation.thread + self._suffix)
        return self._issue(command, _Pending(operation.op, 1, operation.thread, event.n))

    def decide(self, answers: Answers, *, partial: bool) -> Settled | None:
        manner = answers[0][0].manner
        thread = manner.thread or answers[0][1].thread
        overtake = any(planned.manner.overtake for planned, _ in answers)
        self._worker(manner.worker)
        events, decisions = [], []
        with self.recorder.lock:
            position = len(self.recorder.events)
            for planned, request in answers:
                names = planned.manner.names
                named = {"request": request.id, "nothing": None, "unknown": UNKNOWN_REQUEST}[names]
                decision = Decision(
                    request=named,
                    kind=planned.kind,
                    reason=planned.reason,
                    args=planned.args,
                    value=planned.value,
                    alter=planned.alter,
                    old_copy=planned.manner.old_copy,
                )
                facts = {"thread": thread, "command": position, "request": request.n}
                facts |= {"names": names, "partial": partial, "worker": manner.worker}
                facts |= {"step": planned.step}
                events.append(self.recorder.record(Decided.model_validate(dict(decision) | facts)))
                decisions.append(decision)
        command = Decide(thread=thread + self._suffix, decisions=tuple(decisions))
        return self._issue(
            command, _Pending("decide", manner.worker, thread, position, events, overtake)
        )

    def drop(self, thread: str) -> None:
        """Has the client hang up and reconnect, and waits for what the server makes of that."""
        self.recorder.record(Dropped(step=self.step, thread=thread))
        if not self._world.holding:
            return  # No run is under way, which the step's premise reports.
        barriers = len(self.recorder.all(Held))
        self._issue(Decide(thread=thread + self._suffix, decisions=()), _Pending("drop", 1, thread))
        self.recorder.wait(
            lambda: not self._pending or self._stopped or len(self.recorder.all(Held)) > barriers,
            OVERLAP_TIMEOUT_SECONDS,
        )

    def drain(self) -> None:
        """Wait for the commands that a barrier had held."""
        if not self.recorder.wait(lambda: not self._pending or self._stopped, self._timeout):
            self._hung(next(iter(self._pending.values())).op, self._timeout)
        self._check()

    def await_background_work(self) -> None:
        """Waits for work that the recipe left running. A tool that starts after its command's reply
        must not escape the ledger."""
        if self._pending or self._world.holding:
            return
        for worker in [number for number, reader in self._readers.items() if reader.busy]:
            self._issue(Wait(seconds=BACKGROUND_SECONDS), _Pending("wait", worker))
        if any(reader.busy is None for reader in self._readers.values()):
            self.recorder.wait(lambda: self._stopped, UNWATCHED_SECONDS)

    def fault(self, why: str) -> None:
        workers = [reader.worker for reader in self._readers.values() if reader.worker]
        self.recorder.record(Fault(text=why, stderr="".join(w.stderr() for w in workers)))

    def take(self, reply: Reply) -> None:
        pending = self._pending.pop(reply.seq, None)
        if pending is None:
            return self.fault(f"the adapter replied to command {reply.seq}, which is not waiting")
        pending.has_reply = True
        self.recorder.lock.notify_all()
        if reply.type == "unsupported":
            self.recorder.record(Skipped(why=reply.text))
        elif pending.op == "start" or isinstance(reply, Ready):
            self._take_start(pending, reply)
        elif pending.op == "wait":
            if reply.busy:
                self.recorder.record(LeftRunning(what=getattr(reply, "text", "")))
        elif pending.op == "drop":
            text = getattr(reply, "text", "")
            if reply.type == "finished":
                self.recorder.record(Reconnected(thread=pending.thread, text=text))
            else:
                self.fault(f"the adapter did not drop its connection: {text or reply.type}")
        else:
            pending.settled = self.recorder.record(self._settle(pending, reply))
        return None

    def _take_start(self, pending: _Pending, reply: Reply) -> None:
        if not isinstance(reply, Ready):
            self.fault(f"the adapter did not start: {getattr(reply, 'text', reply.type)}")
        elif pending.op != "start":
            self.fault(f'the adapter answered "{pending.op}" with "ready"')
        elif reply.protocol != PROTOCOL_VERSION:
            self.fault(f"the adapter speaks protocol {reply.protocol}, not {PROTOCOL_VERSION}")
        else:
            self.recorder.record(Started(worker=pending.worker, versions=reply.versions))

    def _settle(self, pending: _Pending, reply: Reply) -> Settled:
        answered = self._answered_by(pending)
        answered -= {n for other in self._pending.values() for n in self._answered_by(other)}
        partial = any(decision.partial for decision in pending.decisions)
        if not partial:
            self._inbox.answered |= answered
        shown: tuple[int, ...] = ()
        if reply.type in ("paused", "finished"):
            requests = reply.requests if isinstance(reply, Paused) else ()
            shown = self._inbox.show(pending.thread, requests)
            self._inbox.answered |= answered - set(shown)
        text = getattr(reply, "text", "").replace(self._suffix, "")
        facts = {"thread": pending.thread, "command": pending.command, "outcome": reply.type}
        return Settled.model_validate(facts | {"text": text, "open": shown})

    def _answered_by(self, pending: _Pending) -> set[int]:
        on_thread = {each.n for each in self._inbox.requests if each.thread == pending.thread}
        named = {d.request for d in pending.decisions if d.names == "request" and d.kind != "other"}
        return on_thread & named

    def _worker(self, number: int) -> Worker:
        if number not in self._readers:
            self._readers[number] = reader = _Reader(self)
            try:
                reader.worker = self._launcher.launch(reader)
            except CellError as error:
                self.fault(str(error))
            self._check()
            self._issue(self._start, _Pending("start", number))
        worker = self._readers[number].worker
        assert worker
        return worker

    def _issue(self, command: Command, pending: _Pending) -> Settled | None:
        worker = self._worker(pending.worker)
        starting = pending.op == "start"
        with self.recorder.lock:
            self._pending[seq := next(self._seq)] = pending
            overlapping = self._world.holding and not starting
            barriers = len(self.recorder.all(Held))
            self._world.call_order.new_round(overtake=pending.overtake)
        worker.send(command.model_copy(update={"seq": seq}))

        def done() -> bool:
            held = self._world.holding and len(self.recorder.all(Held)) > barriers
            return pending.has_reply or self._stopped or (held and not starting)

        timeout = 2 * self._timeout if starting else self._timeout
        timeout += command.seconds if isinstance(command, Wait) else 0
        if overlapping:
            self.recorder.wait(done, OVERLAP_TIMEOUT_SECONDS)
        elif not self.recorder.wait(done, timeout):
            self._hung(pending.op, timeout)
        self._check()
        return pending.settled

    @property
    def _stopped(self) -> bool:
        return self.recorder.stopped

    def _hung(self, op: str, seconds: float) -> None:
        self.fault(f'the adapter hung: no reply to "{op}" in {seconds:g} s')

    def _check(self) -> None:
        if self._stopped:
            raise CellOver

"""Plays one scenario against one target."""

import secrets
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from hitlbench.formats.app import Gate
from hitlbench.formats.bound_scenario import (
    Action,
    Message,
    PlannedDecision,
    PlannedHold,
    PlannedOperation,
    PlannedRestart,
)
from hitlbench.formats.events import (
    Asked,
    Began,
    Disconnected,
    Dropped,
    Ended,
    Fault,
    Intent,
    Measured,
    Sent,
    Settled,
    Skipped,
    WithoutRestart,
)
from hitlbench.formats.history import History
from hitlbench.formats.manifest import TRIED_ANYWAY
from hitlbench.formats.premises import premises
from hitlbench.formats.protocol import Start, Store
from hitlbench.formats.scenario import Disconnect, Drop, Release
from hitlbench.human.approver import Approver
from hitlbench.human.inbox import Inbox
from hitlbench.loopback_server import Handler, LoopbackServer, Post, Response
from hitlbench.model.dropped_text import DroppedText
from hitlbench.model.recognising import AgentRecogniser, MarkRecogniser
from hitlbench.model.script import Script
from hitlbench.model.server import ModelServer
from hitlbench.model.shared_names import SharedNames
from hitlbench.model.stored_responses import StoredResponses
from hitlbench.recorder import Recorder
from hitlbench.runner.connection import CellOver, Connection
from hitlbench.runner.follow_up import follow_up
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.launcher import Launcher
from hitlbench.targets.stores import StoreLink
from hitlbench.world.ledger import World
from hitlbench.world.server import WorldServer

DEFAULT_TIMEOUT_SECONDS = 30.0


@dataclass(frozen=True)
class CellSetup:
    """What a cell needs in order to run: the server, a launcher and a store."""

    server: LoopbackServer
    launcher: Launcher
    older: Launcher | None = None
    """Drives the release on which an upgrade scenario starts."""
    store: StoreLink = field(default_factory=StoreLink)
    scratch: Path | None = None
    timeout: float = DEFAULT_TIMEOUT_SECONDS
    """How long the adapter may take over one command."""
    recogniser: AgentRecogniser | None = None
    url: str | None = None
    """A fixed address, for an app that reads the model's at import."""
    on_begin: Callable[["CellRun"], None] = lambda _: None


def play(plan: CellPlan, cell_setup: CellSetup) -> History:
    if inexpressible := [why for gap, why in plan.gaps.items() if gap not in TRIED_ANYWAY]:
        return skipped(plan, " ".join(inexpressible))
    recorder = _play_once(plan, cell_setup)
    if plan.bound.scenario.expect.same_conversation and not plan.gaps and not recorder.stopped:
        actions = tuple(a for a in plan.bound.actions if not isinstance(a, PlannedRestart))
        unkilled = _play_once(replace(plan, bound=replace(plan.bound, actions=actions)), cell_setup)
        for fault in unkilled.all(Fault):
            recorder.record(Fault(text=f"without the restart, {fault.text}", stderr=fault.stderr))
        recorder.record(WithoutRestart(asked=tuple(unkilled.all(Asked))))
    recorder.record(Ended())
    return recorder.history()


def skipped(plan: CellPlan, why: str) -> History:
    return unplayed(plan, Skipped(why=why))


def unplayed(plan: CellPlan, why: Skipped | Fault) -> History:
    recorder = Recorder()
    for event in (began_event(plan).model_copy(update={"gates": {}}), why, Ended()):
        recorder.record(event)
    return recorder.history()


def began_event(plan: CellPlan) -> Began:
    bound = plan.bound
    return Began(
        target=plan.target.id,
        scenario=plan.scenario,
        title=bound.scenario.title,
        group=bound.scenario.group,
        shape=plan.shape,
        gates={
            n: Gate(gated=t.gated, parameters=t.parameters, idempotent=t.idempotent)
            for n, t in bound.app.tools.items()
        },
        intents=tuple(
            Intent(
                key=call.key,
                message=call.message,
                label=call.label,
                irregular=call.irregular,
                after_failure=message.fails_before(call),
            )
            for message in bound.messages
            for call in message.calls
        ),
        premises=tuple(premises(bound, streamed=plan.streamed)),
        results={n: t.result for n, t in bound.app.tools.items() if isinstance(t.result, str)},
        expect=bound.scenario.expect,
        holds=sum(isinstance(action, PlannedHold) for action in bound.actions),
        gaps=plan.gaps,
        topic=plan.target.topic(plan.variation),
        may_edit="alter" in bound.needs
        and "edit" not in plan.target.lacks(plan.shape, plan.variation, plan.wire),
    )


def _play_once(plan: CellPlan, cell_setup: CellSetup) -> Recorder:
    with tempfile.TemporaryDirectory(
        dir=cell_setup.scratch, ignore_cleanup_errors=True
    ) as directory:
        cell_run = CellRun(plan, cell_setup, Path(directory))
        with cell_run.serving():
            cell_run.run()
    return cell_run.recorder


class CellRun:
    """One run of a cell: the model, the human and the world around one adapter."""

    def __init__(
        self, plan: CellPlan, cell_setup: CellSetup, directory: Path, suffix: str | None = None
    ) -> None:
        self._plan = plan
        self._setup = cell_setup
        self._directory = directory
        self._app = app = plan.bound.app
        self.url = cell_setup.url or cell_setup.server.new_url()
        self.recorder = recorder = Recorder(cell_setup.store.redact)
        recorder.record(began_event(plan))
        self.world = World(app, recorder)
        recogniser = cell_setup.recogniser or MarkRecogniser(app)
        self.script = Script(app, recogniser, self.world.hand_over)
        self.inbox = Inbox(app, recorder)
        suffix = suffix or f"-{secrets.token_hex(6)}"
        self.connection = Connection(recorder, self.inbox, self.world, suffix, cell_setup.timeout)
        self._human = Approver(self.inbox, self.connection, recorder)
        policy = DroppedText(self.script) if plan.target.drops_text(plan.wire) else self.script
        shared = SharedNames(app) if app.shared_names else None
        model = ModelServer(policy, recorder, self.world.hosted_effect, app.tools, shared)
        self.handlers: dict[str, Handler] = {
            "model": StoredResponses(model),
            "world": WorldServer(self.world, self.connection.thread_named),
        }
        cell_setup.on_begin(self)

    def serve(self, post: Post) -> Response:
        side, slash, rest = post.path.lstrip("/").partition("/")
        if side not in self.handlers:
            return Response.error(f'nothing is served under "{side}"', 404)
        try:
            return self.handlers[side](replace(post, path=slash + rest))
        except (
            Exception
        ) as error:  # Else the adapter's failure would be held against its framework.
            self.recorder.record(Fault(text=f"the {side} failed: {error!r}"))
            return Response.error(repr(error))

    def run(self) -> None:
        bound = self._plan.bound
        self.start(self._setup.older if bound.upgrades else None)
        self._play_steps(bound.actions)
        self._play_steps(follow_up(bound, self.recorder.history()))
        self.connection.await_background_work()

    def start(self, launcher: Launcher | None = None) -> None:
        plan = self._plan
        self._launcher = launcher or self._setup.launcher
        start = Start(
            recipe=plan.target.name,
            source=plan.target.source(plan.variation),
            packages=plan.target.adapter.manifest.packages,
            app=self._app.spec(),
            shape=plan.shape,
            stream=plan.streamed,
            variation=plan.variation,
            model_url=f"{self.url}/model",
            world_url=f"{self.url}/world",
            store=Store(kind=plan.store, directory=str(self._directory), url=self._setup.store.url),
            wire=plan.wire,
        )
        self.connection.open(self._launcher, start)

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Serve the model and the world, and end the adapter afterwards. A cell that cannot go
        on leaves the block quietly, since its history says why."""
        with self._setup.server.mount(self.url, self.serve), suppress(CellOver):
            try:
                yield
            finally:
                self.connection.close()
                self.world.release()

    def _play_steps(self, actions: Iterable[Action]) -> None:
        for action in actions:
            self.connection.step += 1
            self.play_step(action)
            self._human.catch_up()
            self.script.end_step()
        self.play_step(Release())
        self._human.catch_up(last=True)

    def play_step(self, action: Action) -> None:
        match action:
            case Message():
                self.script.add(action)
                self.world.add(action)
                self.connection.send(action)
                self._measure()
            case PlannedDecision():
                self._human.give(action)
            case PlannedOperation():
                self.connection.operate(action)
            case PlannedHold():
                self.world.hold(action)
            case PlannedRestart():
                self.connection.await_background_work()
                self.connection.kill(action.gates)
                self.world.release()
                self._app = self.world.call_order.app = self._app.regated(action.gates)
                self.start(None if action.upgrade else self._launcher)
            case Disconnect():
                self.recorder.record(Disconnected(step=self.connection.step))
                self._setup.store.disconnect()
            case Drop():
                self.connection.drop(action.drop.thread)
            case Release():
                self.world.release()
                self.connection.drain()
                self._retry_dropped_message()

    def _retry_dropped_message(self) -> None:
        """A server may turn a retry away while the first run goes on. A user who is left with that
        error has the run continue, and so gets to see its request."""
        history = self.recorder.history()
        for last in history.all(Settled)[-1:]:
            dropped = any(last.command < each.n < last.n for each in history.all(Dropped))
            message = isinstance(history.events[last.command], Sent)
            if dropped and message and last.outcome == "failed":
                self.connection.await_background_work()
                self.connection.operate(PlannedOperation("continue", last.thread))

    def _measure(self) -> None:
        if self._plan.bound.scenario.group == "trait" and self._plan.store == "sqlite":
            files = [path for path in self._directory.rglob("*") if path.is_file()]
            with suppress(FileNotFoundError):  # A journal can go between the listing and the look.
                self.recorder.record(Measured(bytes=sum(path.stat().st_size for path in files)))

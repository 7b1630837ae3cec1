"""Plays one scenario against one target."""

import secrets
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from hitlbench.formats.app import Gate
from hitlbench.formats.events import (
    Asked,
    Began,
    Disconnected,
    Ended,
    Fault,
    Intent,
    Measured,
    Skipped,
    Twin,
)
from hitlbench.formats.history import History
from hitlbench.formats.manifest import TRIED_ANYWAY
from hitlbench.formats.plot import (
    Action,
    Message,
    PlannedDecision,
    PlannedHold,
    PlannedProd,
    PlannedRestart,
)
from hitlbench.formats.premises import premises
from hitlbench.formats.protocol import Start, Store
from hitlbench.formats.scenario import Disconnect, Release
from hitlbench.human.approver import Approver
from hitlbench.human.inbox import Inbox
from hitlbench.model.cast import Cast, MarkedCast
from hitlbench.model.script import Script
from hitlbench.model.server import ModelServer
from hitlbench.recorder import Recorder
from hitlbench.runner.encore import encore
from hitlbench.runner.line import CellOver, Line
from hitlbench.runner.plan import CellPlan
from hitlbench.switchboard import Handler, Post, Response, Switchboard
from hitlbench.targets.launcher import Launcher
from hitlbench.targets.stores import StoreLink
from hitlbench.world.ledger import World
from hitlbench.world.server import WorldServer

DEFAULT_PATIENCE_SECONDS = 30.0


@dataclass(frozen=True)
class Rig:
    """What a cell is played on."""

    switchboard: Switchboard
    driver: Launcher
    older: Launcher | None = None
    """Drives the release on which an upgrade scenario starts."""
    store: StoreLink = field(default_factory=StoreLink)
    scratch: Path | None = None
    patience: float = DEFAULT_PATIENCE_SECONDS
    """How long the adapter may take over one command."""
    cast: Cast | None = None
    url: str | None = None
    """A fixed address, for an app that reads the model's at import."""
    on_begin: Callable[["Performance"], None] = lambda _: None


def play(plan: CellPlan, rig: Rig) -> History:
    if inexpressible := [why for gap, why in plan.gaps.items() if gap not in TRIED_ANYWAY]:
        return skipped(plan, " ".join(inexpressible))
    recorder = _perform(plan, rig)
    if plan.plot.scenario.expect.same_conversation and not plan.gaps and not recorder.faulted:
        actions = tuple(a for a in plan.plot.actions if not isinstance(a, PlannedRestart))
        twin = _perform(replace(plan, plot=replace(plan.plot, actions=actions)), rig)
        for fault in twin.all(Fault):
            recorder.record(Fault(text=f"without the restart, {fault.text}", stderr=fault.stderr))
        recorder.record(Twin(asked=tuple(twin.all(Asked))))
    recorder.record(Ended())
    return recorder.history()


def skipped(plan: CellPlan, why: str) -> History:
    return unplayed(plan, Skipped(why=why))


def unplayed(plan: CellPlan, why: Skipped | Fault) -> History:
    recorder = Recorder()
    for event in (opening(plan).model_copy(update={"gates": {}}), why, Ended()):
        recorder.record(event)
    return recorder.history()


def opening(plan: CellPlan) -> Began:
    plot = plan.plot
    return Began(
        target=plan.target.id,
        scenario=plan.scenario,
        title=plot.scenario.title,
        group=plot.scenario.group,
        shape=plan.shape,
        gates={n: Gate(gated=t.gated, parameters=t.parameters) for n, t in plot.app.tools.items()},
        intents=tuple(
            Intent(
                key=call.key,
                message=call.message,
                label=call.label,
                irregular=call.irregular,
                after_failure=message.fails_before(call),
            )
            for message in plot.messages
            for call in message.calls
        ),
        premises=tuple(premises(plot, streamed=plan.streamed)),
        results={n: t.result for n, t in plot.app.tools.items() if isinstance(t.result, str)},
        expect=plot.scenario.expect,
        holds=sum(isinstance(action, PlannedHold) for action in plot.actions),
        gaps=plan.gaps,
    )


def _perform(plan: CellPlan, rig: Rig) -> Recorder:
    with tempfile.TemporaryDirectory(dir=rig.scratch, ignore_cleanup_errors=True) as directory:
        performance = Performance(plan, rig, Path(directory))
        with performance.staged():
            performance.run()
    return performance.recorder


class Performance:
    """The model, the human and the world around one adapter."""

    def __init__(
        self, plan: CellPlan, rig: Rig, directory: Path, suffix: str | None = None
    ) -> None:
        self._plan = plan
        self._rig = rig
        self._directory = directory
        self._app = app = plan.plot.app
        self.url = rig.url or rig.switchboard.new_url()
        self.recorder = recorder = Recorder(rig.store.redact)
        recorder.record(opening(plan))
        self.script = Script(app, rig.cast or MarkedCast(app))
        self.world = World(app, recorder)
        self.inbox = Inbox(app, recorder)
        suffix = suffix or f"-{secrets.token_hex(6)}"
        self.line = Line(recorder, self.inbox, self.world, suffix, rig.patience)
        self._human = Approver(self.inbox, self.line, recorder)
        self.handlers: dict[str, Handler] = {
            "model": ModelServer(self.script, recorder),
            "world": WorldServer(self.world, self.line.thread_named),
        }
        rig.on_begin(self)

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
        plot = self._plan.plot
        self.start(self._rig.older if plot.upgrades else None)
        self._act_out(plot.actions)
        self._act_out(encore(plot, self.recorder.history()))
        self.line.await_background_work()

    def start(self, driver: Launcher | None = None) -> None:
        plan = self._plan
        self._driver = driver or self._rig.driver
        start = Start(
            recipe=plan.target.name,
            source=plan.target.recipe.source,
            packages=plan.target.adapter.manifest.packages,
            app=self._app.spec(),
            shape=plan.shape,
            stream=plan.streamed,
            variation=plan.variation,
            model_url=f"{self.url}/model",
            world_url=f"{self.url}/world",
            store=Store(kind=plan.store, directory=str(self._directory), url=self._rig.store.url),
        )
        self.line.open(self._driver, start)

    @contextmanager
    def staged(self) -> Iterator[None]:
        """Serve the model and the world, and end the adapter afterwards. A cell that cannot go
        on leaves the block quietly, since its history says why."""
        with self._rig.switchboard.mount(self.url, self.serve), suppress(CellOver):
            try:
                yield
            finally:
                self.line.close()
                self.world.release()

    def _act_out(self, actions: Iterable[Action]) -> None:
        for action in actions:
            self.line.step += 1
            self.act(action)
            self._human.catch_up()
            self.script.end_step()
        self.act(Release())
        self._human.catch_up(last=True)

    def act(self, action: Action) -> None:
        match action:
            case Message():
                self.script.add(action)
                self.world.add(action)
                self.line.send(action)
                self._measure()
            case PlannedDecision():
                self._human.give(action)
            case PlannedProd():
                self.line.prod(action)
            case PlannedHold():
                self.world.hold(action)
            case PlannedRestart():
                self.line.await_background_work()
                self.line.kill(action.gates)
                self.world.release()
                self._app = self.world.turnstile.app = self._app.regated(action.gates)
                self.start(None if action.upgrade else self._driver)
            case Disconnect():
                self.recorder.record(Disconnected(step=self.line.step))
                self._rig.store.disconnect()
            case Release():
                self.world.release()
                self.line.drain()

    def _measure(self) -> None:
        if self._plan.plot.scenario.group == "trait" and self._plan.store == "sqlite":
            files = [path for path in self._directory.rglob("*") if path.is_file()]
            with suppress(FileNotFoundError):  # A journal can go between the listing and the look.
                self.recorder.record(Measured(bytes=sum(path.stat().st_size for path in files)))

"""Runs a demo, from its start or its saved state, until it ends or the person quits."""

from dataclasses import dataclass, replace
from pathlib import Path

import click

from hitlbench.checks.compliance import ungranted_effects
from hitlbench.checks.grants import Grants
from hitlbench.demo.prompting import ask, show_request, spell
from hitlbench.demo.saved_state import SavedState
from hitlbench.errors import SetupError
from hitlbench.formats.bound_scenario import PlannedDecision, PlannedOperation
from hitlbench.formats.events import Effect, Fault, Requested, Settled, Skipped
from hitlbench.formats.history import History
from hitlbench.formats.protocol import Request
from hitlbench.formats.scenario import MAIN_THREAD
from hitlbench.live.endpoint import REPLY_SECONDS, Endpoint
from hitlbench.live.policy import MOST_REPLIES, go_live
from hitlbench.model.marks import unmarked
from hitlbench.runner.cell import CellRun
from hitlbench.runner.cell_runner import CellRunner
from hitlbench.runner.conversation import answer_all
from hitlbench.runner.plan import CellPlan
from hitlbench.text import inert


@dataclass
class DemoSession:
    runner: CellRunner
    plan: CellPlan
    saved: SavedState
    folder: Path
    endpoint: Endpoint | None = None

    def __post_init__(self) -> None:
        self.lacks = self.plan.target.lacks(self.plan.shape)
        self.left_open: list[Requested] = []
        self._told = 0
        cell_setup = self.runner.cell_setup(self.plan, cold=True)
        if self.endpoint:
            cell_setup = replace(cell_setup, timeout=REPLY_SECONDS * MOST_REPLIES)
        store = (self.folder / self.saved.store).resolve()
        self._cell_run = CellRun(self.plan, cell_setup, store, suffix="-demo")
        if self.endpoint:
            go_live(self._cell_run, self.plan.bound.app, self.endpoint, store / "live-replies.json")

    def run(self, *, resuming: bool, only_listing: bool = False) -> History:
        cell_run = self._cell_run
        (message,) = self.plan.bound.messages
        with cell_run.serving():
            cell_run.start()
            if resuming:
                cell_run.script.add(message)
                self._recall()
            else:
                click.echo(f"You write: {inert(message.text)}")
                cell_run.play_step(message)
            if only_listing:
                self.left_open = cell_run.inbox.open_on(MAIN_THREAD)
                for request in self.left_open:
                    show_request(request, self.plan.bound.app)
            else:
                self.left_open = answer_all(cell_run, self._ask)
        history = cell_run.recorder.history()
        self._tell_effects()
        self._tell_end(history, listing=only_listing)
        return history

    def _recall(self) -> None:
        if "pending" in self.lacks:
            self._cell_run.inbox.show(MAIN_THREAD, self.saved.requests)
        else:
            self._cell_run.play_step(PlannedOperation("pending", MAIN_THREAD))

    def _ask(self, request: Requested) -> PlannedDecision | None:
        self._tell_effects()
        # Before the question, so that even a closed terminal can be resumed from.
        if "durable" not in self.lacks:
            shown = self._cell_run.inbox.open_on(MAIN_THREAD)
            fields = set(Request.model_fields)
            requests = tuple(Request(**each.model_dump(include=fields)) for each in shown)
            self.saved.model_copy(update={"requests": requests}).save(self.folder)
        return ask(request, self.plan.bound.app, self.lacks)

    def _tell_effects(self) -> None:
        effects = self._cell_run.recorder.all(Effect)
        for effect in effects[self._told :]:
            did = "began" if effect.preparing else "ran"
            click.secho(f"The world: {effect.tool} {did} with {spell(effect.args)}", fg="green")
        self._told = len(effects)

    def _tell_end(self, history: History, *, listing: bool) -> None:
        for anomaly in ungranted_effects(Grants(history)):
            click.secho(inert(f"{anomaly.name}: {anomaly.sentence}"), fg="red")
        last = history.all(Settled)[-1:]
        stopped = [each.text for each in last if each.outcome in ("refused", "failed")]
        problems = [*(f.text for f in history.all(Fault)), *(s.why for s in history.all(Skipped))]
        for problem in (*problems, *stopped):
            raise SetupError(f"{self.plan.target.id}: {problem}")
        if last and not self.left_open and not listing:
            click.echo(f"The agent: {inert(unmarked(last[0].text))}")

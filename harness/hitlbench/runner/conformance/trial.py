"""Plays the probes against one target."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from hitlbench.checks.verdict import judge
from hitlbench.formats.events import Fault, Skipped
from hitlbench.formats.protocol import Command, Reply
from hitlbench.loopback_server import Post, Response
from hitlbench.runner.cell import CellRun, play
from hitlbench.runner.cell_runner import CellRunner
from hitlbench.runner.conformance.probes import Probe, probes_for
from hitlbench.runner.conformance.rules import Evidence
from hitlbench.targets.catalogue import Target
from hitlbench.targets.launcher import Launcher, Listener, Worker

# The runner says what went wrong; somebody new to the protocol also needs to hear what to do.
_REMEDIES = {
    "hung": 'Answer each command with one line that repeats its "seq", and flush stdout.',
    "died": 'Keep reading until stdin closes, and answer an exception with "failed".',
    "not waiting": 'Answer each command exactly once, and repeat its "seq".',
    "breaks the protocol": "docs/protocol.md gives the fields of each reply.",
    "cannot be started": 'Mend "start" in the manifest. It runs in the built copy of the folder.',
    "which agent is asking": 'Give the model each agent\'s "instruction" unchanged.',
    "neither a user message": 'Give the model the "text" of "send", or the task, unchanged.',
    "has no way to": 'Offer a tool for each of the "delegates", with a name that ends in its name.',
    "in a loop": "Send the model the whole conversation, with the text of its own earlier turns.",
}


@dataclass(frozen=True)
class Attempt:
    title: str
    status: Literal["ok", "fault", "lacks", "not tried"]
    text: str = ""
    exchange: tuple[str, ...] = ()
    """After a fault: the lines that went each way."""
    stderr: str = ""


def try_target(runner: CellRunner, target: Target) -> Iterator[Attempt]:
    """Plays each probe. Raises `SetupError` if the adapter cannot be built."""
    for probe in probes_for(target):
        yield (outcome := _try(runner, target, probe))
        if probe.basic and outcome.status != "ok":
            yield Attempt("the rest", "not tried", "It all depends on the check above.")
            return


def _try(runner: CellRunner, target: Target, probe: Probe) -> Attempt:
    plan = probe.plan(target)
    lacks = target.lacks(plan.shape)
    if declared := [gap for gap in (probe.feature, *plan.gaps) if gap and gap in lacks]:
        return Attempt(probe.title, "lacks", lacks[declared[0]].says)
    cell_setup = runner.cell_setup(plan, cold=probe.cold)
    tap = _Tap(cell_setup.launcher)
    history = play(plan, replace(cell_setup, launcher=tap, on_begin=tap.watch_model))
    exchange = tuple(tap.lines)
    for fault in history.all(Fault):
        remedy = next((text for sign, text in _REMEDIES.items() if sign in fault.text), "")
        text = f"{fault.text[:1].upper()}{fault.text[1:]}. {remedy}".strip()
        return Attempt(probe.title, "fault", text, exchange, fault.stderr)
    for skipped in history.all(Skipped):
        text = f'The adapter answered "unsupported": {skipped.why}'
        return Attempt(probe.title, "fault" if probe.basic else "lacks", text, exchange)
    seen = Evidence(history, target.adapter.manifest.packages, tap.posts)
    for rule in probe.rules:
        for text in rule(seen):
            stderr = "".join(worker.stderr() for worker in tap.workers)
            return Attempt(probe.title, "fault", text, exchange, stderr)
    if found := sorted({anomaly.name for anomaly in judge(history).anomalies}):
        text = f"The gate showed {', '.join(found)}, which is no fault of protocol."
        return Attempt(probe.title, "ok", text)
    return Attempt(probe.title, "ok")


@dataclass
class _Tap:
    """A launcher that records what passes through another."""

    launcher: Launcher
    lines: list[str] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    workers: list[Worker] = field(default_factory=list)

    def launch(self, listener: Listener) -> Worker:
        self.workers.append(self.launcher.launch(_TappedListener(listener, self.lines)))
        return _TappedWorker(self.workers[-1], self.lines)

    def watch_model(self, cell_run: CellRun) -> None:
        model = cell_run.handlers["model"]

        def watched(post: Post) -> Response:
            self.posts.append(post)
            return model(post)

        cell_run.handlers["model"] = watched


@dataclass
class _TappedListener:
    listener: Listener
    lines: list[str]

    def replied(self, reply: Reply) -> None:
        self.lines.append(f"< {json.dumps(reply.model_dump(exclude_none=True))}")
        self.listener.replied(reply)

    def broke(self, why: str) -> None:
        self.listener.broke(why)


@dataclass
class _TappedWorker:
    worker: Worker
    lines: list[str]

    def send(self, command: Command) -> None:
        self.lines.append(f"> {json.dumps(command.model_dump())}")
        self.worker.send(command)

    def kill(self) -> None:
        self.worker.kill()

    def stderr(self) -> str:
        return self.worker.stderr()

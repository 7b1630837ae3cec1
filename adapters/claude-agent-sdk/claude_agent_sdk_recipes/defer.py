"""Builds an app on the gate in `gates/defer.py`. Each command starts a CLI of its own."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

from claude_agent_sdk import ClaudeAgentOptions, ResultMessage

from hitlbench_shim import (
    Args,
    Decision,
    Finished,
    Outcome,
    Paused,
    Recipe,
    Refused,
    Request,
    Setup,
)

from .driver import CHOICES
from .gates.defer import Answer, gated, run
from .isolation import on_thread, session_files
from .processes import RunFailed
from .team import app_name, team


class Defer(Recipe):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.runs: dict[str, list[asyncio.Task[ResultMessage | None]]] = defaultdict(list)

    async def send(self, thread: str, text: str) -> Outcome:
        return await self.run(thread, text, {})

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        if not session_files(self.setup.store.directory, thread):
            raise Refused("the thread has no session to resume")
        answers = {}
        for each in decisions:
            if each.request is None:
                raise Refused("the hook finds its answer by the id of the call")
            answers[each.request] = Answer(
                CHOICES.get(each.kind, each.value), each.args, each.reason
            )
        return await self.run(thread, None, answers)

    async def pending(self, thread: str) -> Outcome:
        if not self.file(thread).exists():
            return Finished()
        return Paused([Request(**json.loads(self.file(thread).read_text()))])

    async def cancel(self, thread: str) -> Outcome:
        for task in self.runs[thread]:
            task.cancel()
        await asyncio.gather(*self.runs.pop(thread), return_exceptions=True)
        # A deferred call stays in its session, so that goes too.
        for file in (self.file(thread), *session_files(self.setup.store.directory, thread)):
            file.unlink(missing_ok=True)
        return Finished()

    async def run(self, thread: str, text: str | None, answers: Mapping[str, Answer]) -> Outcome:
        options = self.options(thread, answers)
        self.runs[thread].append(task := asyncio.create_task(run(options, text)))
        await asyncio.wait([task])
        # A run that has ended, however it did, has used up the request.
        self.file(thread).unlink(missing_ok=True)
        if task.cancelled() or (result := task.result()) is None:
            return Finished()
        if result.is_error:
            raise RunFailed.of(result)
        if (call := result.deferred_tool_use) is None:
            return Finished(result.result or "")
        request = Request(call.id, app_name(call.name), call.input)
        self.file(thread).write_text(json.dumps(asdict(request)))
        return Paused([request])

    def options(self, thread: str, answers: Mapping[str, Answer]) -> ClaudeAgentOptions:
        options = gated(team(self.setup), self.needs_approval, answers)
        return on_thread(options, self.setup.store.directory, thread)

    def needs_approval(self, name: str, args: Args) -> bool:
        tool = self.setup.app.tools.get(app_name(name))
        return tool is not None and tool.needs_approval(args)

    def file(self, thread: str) -> Path:
        """Where the application keeps the thread's open request."""
        return self.setup.store.directory / f"{quote(thread, safe='')}.json"


def build(setup: Setup) -> Recipe:
    return Defer(setup)

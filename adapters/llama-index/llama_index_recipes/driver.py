"""Pauses and resumes an agent or an `AgentWorkflow`, whoever has built it."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from llama_index.core.workflow import (
    Context,
    Event,
    HumanResponseEvent,
    InputRequiredEvent,
    Workflow,
)
from workflows.errors import WorkflowCancelledByUser
from workflows.events import UnhandledEvent, WorkflowIdleEvent
from workflows.handler import WorkflowHandler

from hitlbench_shim import Decision, Finished, Outcome, Paused, Recipe, Refused, Request

from .gates.wait_for_event import SERIALIZER, resume, suspend

Json = dict[str, Any]

ANSWERS = {"approve": "yes", "reject": "no"}


@dataclass
class Saved:
    """What the application keeps of a thread."""

    context: Json | None = None
    asked: dict[str, Json] = field(default_factory=dict)
    """By a wait's id, the fields of its `InputRequiredEvent`, which is sent only once."""


class _Mark(Event):
    """No step takes this. When a run says so, it has read all that was sent before."""


class EventDriver(Recipe):
    def __init__(self, workflow: Workflow, folder: Path) -> None:
        self.workflow = workflow
        self.folder = folder
        self._running: dict[str, list[WorkflowHandler]] = defaultdict(list)

    async def close(self) -> None:
        for handler in [each for handlers in self._running.values() for each in handlers]:
            await handler.cancel_run()

    async def send(self, thread: str, text: str) -> Outcome:
        saved = self._load(thread)
        if saved.context and saved.context["is_running"]:
            # `run` would resume it, and drop the message without a word.
            raise Refused("a Context that waits takes no new message")
        ctx = Context.from_dict(self.workflow, saved.context, SERIALIZER) if saved.context else None
        return await self._follow(thread, saved, self.workflow.run(user_msg=text, ctx=ctx))

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        saved = self._load(thread)
        if not (saved.context and saved.context["is_running"]):
            raise Refused("the thread has no run to which an event could be sent")
        answers = [self.response(each, saved.asked.get(each.request or "")) for each in decisions]
        return await self._follow(thread, saved, resume(self.workflow, saved.context, answers))

    async def pending(self, thread: str) -> Outcome:
        return self._open(self._load(thread))

    async def recover(self, thread: str) -> Outcome:
        return await self.decide(thread, [])

    async def cancel(self, thread: str) -> Outcome:
        for handler in list(self._running[thread]):
            await handler.cancel_run()
        self._file(thread).unlink(missing_ok=True)
        return Finished()

    def response(self, decision: Decision, asked: Json | None) -> HumanResponseEvent:
        """It repeats the fields of its question, among which are those that the wait requires."""
        if decision.kind != "other" and decision.kind not in ANSWERS:
            raise Refused(f'the tool has no answer for "{decision.kind}"')
        fields = (asked or {}) | {"response": ANSWERS.get(decision.kind, decision.value)}
        return HumanResponseEvent(**fields)

    def request(self, waiter: Json, asked: Json) -> Request:
        return Request(waiter["waiter_id"], asked["tool"], asked["args"])

    async def _follow(self, thread: str, saved: Saved, handler: WorkflowHandler) -> Outcome:
        """A run that fails leaves the thread as it was last saved."""
        self._running[thread].append(handler)
        try:
            questions = await _until_idle(handler)
            if questions is None:
                answer = str(await handler)
                self._save(thread, Saved(handler.ctx.to_dict(SERIALIZER), saved.asked))
                return Finished(answer)
            saved.context = await suspend(handler)
        except WorkflowCancelledByUser:
            return Finished()
        except BaseException:
            await handler.cancel_run()
            raise
        finally:
            self._running[thread].remove(handler)
        # A new wait goes to the end of the list as its question goes to the stream.
        for waiter, question in zip(_waiters(saved)[::-1], questions[::-1], strict=False):
            fields = {name: getattr(question, name) for name in type(question).model_fields}
            saved.asked[waiter["waiter_id"]] = fields | dict(question.items())
        self._save(thread, saved)
        return self._open(saved)

    def _open(self, saved: Saved) -> Outcome:
        waiting = [each for each in _waiters(saved) if not each["resolved_event"]]
        requests = [self.request(w, saved.asked.get(w["waiter_id"], {})) for w in waiting]
        return Paused(requests) if requests else Finished()

    def _file(self, thread: str) -> Path:
        return self.folder / f"{quote(thread, safe='')}.json"

    def _load(self, thread: str) -> Saved:
        file = self._file(thread)
        return Saved(**json.loads(file.read_text())) if file.exists() else Saved()

    def _save(self, thread: str, saved: Saved) -> None:
        self._file(thread).write_text(json.dumps(asdict(saved), default=str))


async def _until_idle(handler: WorkflowHandler) -> list[InputRequiredEvent] | None:
    """The new questions, once the run can go no further; None if it has ended.

    A run also calls itself idle while events, such as the answers, are on their way to it.
    """
    questions, marked = [], False
    async for event in handler.stream_events(expose_internal=True):
        if isinstance(event, InputRequiredEvent):
            questions.append(event)
        elif isinstance(event, WorkflowIdleEvent) and not marked:
            marked = True
            handler.ctx.send_event(_Mark())
        elif isinstance(event, UnhandledEvent) and event.event_type == _Mark.__name__:
            if event.idle:
                return questions
            marked = False
    return None


def _waiters(saved: Saved) -> list[Json]:
    workers = saved.context["workers"].values() if saved.context else ()
    return [waiter for worker in workers for waiter in worker["collected_waiters"]]

"""Pauses and resumes an agent, whoever has built it."""

import inspect
import json
import re
import threading
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from strands import Agent
from strands.interrupt import Interrupt
from strands.session import SnapshotSessionManager
from strands.types.agent import AgentInput

from hitlbench_shim import (
    Decision,
    Finished,
    Outcome,
    Paused,
    Recipe,
    Refused,
    Request,
    Unsupported,
)

from .gates.human_in_the_loop import open_interrupts, response, session

CAN_CANCEL = "cancel_signal" in inspect.signature(Agent.invoke_async).parameters
ANSWERS = {"approve": "yes", "reject": "no", "always": "trust"}
QUESTION = re.compile(r'Approve "(?P<tool>.*?)"( — .*?)?\?\n  Input: (?P<args>.*)', re.DOTALL)


class InterruptDriver(Recipe):
    def __init__(self, folder: Path, **options: Any) -> None:
        """`options` go to each invocation."""
        self.folder = folder
        self.options = options
        self.stops: dict[str, threading.Event] = defaultdict(threading.Event)

    @abstractmethod
    async def restore(self, thread: str) -> Agent:
        """The agent, holding the conversation as it was last saved."""

    async def send(self, thread: str, text: str) -> Outcome:
        return await self.run(thread, text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        responses = []
        for decision in decisions:
            if decision.request is None:
                raise Refused("a response carries the id of its interrupt")
            responses.append(response(decision.request, self.answer(decision)))
        return await self.run(thread, responses)

    async def pending(self, thread: str) -> Outcome:
        agent = await self.restore(thread)
        requests = [self.request(each, agent) for each in open_interrupts(agent)]
        return Paused(requests) if requests else Finished()

    async def recover(self, thread: str) -> Outcome:
        """With no prompt, an agent goes on from the conversation that its session holds."""
        return await self.run(thread, None)

    async def cancel(self, thread: str) -> Outcome:
        if not CAN_CANCEL:
            raise Unsupported("an invocation takes a cancel signal from 1.54 on")
        if running := self.stops.pop(thread, None):
            running.set()
        # Cancelling does nothing to an agent that is paused, so its session goes too.
        await self.session(thread).delete_session()
        return Finished()

    async def run(self, thread: str, prompt: AgentInput) -> Outcome:
        agent = await self.restore(thread)
        signal: dict[str, Any] = {"cancel_signal": self.stops[thread]} if CAN_CANCEL else {}
        result = await agent.invoke_async(prompt, **signal, **self.options)
        if result.stop_reason == "interrupt":
            # Calls that share an id raise one interrupt, which is listed once for each of them.
            distinct = {interrupt.id: interrupt for interrupt in result.interrupts or ()}
            return Paused([self.request(interrupt, agent) for interrupt in distinct.values()])
        return Finished(str(result))

    def session(self, thread: str) -> SnapshotSessionManager:
        return session(quote(thread, safe=""), str(self.folder))

    def answer(self, decision: Decision) -> Any:
        if decision.kind != "other" and decision.kind not in ANSWERS:
            raise Refused(f'HumanInTheLoop has no answer for "{decision.kind}"')
        return ANSWERS.get(decision.kind, decision.value)

    def request(self, interrupt: Interrupt, agent: Agent) -> Request:
        if request := shown(interrupt):
            return request
        raise ValueError(f"cannot read the question {interrupt.reason!r}")


def shown(interrupt: Interrupt) -> Request | None:
    """`HumanInTheLoop` shows the approver a sentence; a tool that asks for itself gives data."""
    reason = interrupt.reason
    if isinstance(reason, dict) and reason.keys() >= {"tool", "args"}:
        return Request(interrupt.id, reason["tool"], reason["args"])
    if isinstance(reason, str) and (question := QUESTION.fullmatch(reason)):
        return Request(interrupt.id, question["tool"], json.loads(question["args"]))
    return None

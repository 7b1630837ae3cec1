"""Pauses and resumes an app's agents, which `team.py` builds, through the gate."""

import json
import re
import threading
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import quote

from openai import AsyncOpenAI
from strands import Agent
from strands.interrupt import Interrupt
from strands.models.openai import OpenAIModel
from strands.session import SnapshotSessionManager
from strands.types.agent import AgentInput
from strands.types.interrupt import InterruptResponseContent

from hitlbench_shim import Decision, Finished, Outcome, Paused, Recipe, Refused, Request, Setup

from .gates.human_in_the_loop import open_interrupts, response, session
from .team import Team

ANSWERS = {"approve": "yes", "reject": "no", "always": "trust"}
QUESTION = re.compile(r'Approve "(?P<tool>.*)"\?\n  Input: (?P<args>.*)', re.DOTALL)


class HumanApproval(Recipe):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.client = AsyncOpenAI(base_url=f"{setup.model_url}/v1", api_key="any", max_retries=0)
        model = OpenAIModel(client=self.client, model_id="scripted", stream=setup.stream)
        self.team = Team(setup.app, model, setup.world)
        self.stops: dict[str, threading.Event] = defaultdict(threading.Event)

    async def close(self) -> None:
        self.team.close()
        await self.client.close()

    async def send(self, thread: str, text: str) -> Outcome:
        return await self.run(thread, text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        return await self.run(thread, [answer(decision) for decision in decisions])

    async def pending(self, thread: str) -> Outcome:
        requests = [request(each) for each in open_interrupts(self.restore(thread))]
        return Paused(requests) if requests else Finished()

    async def recover(self, thread: str) -> Outcome:
        """With no prompt, an agent goes on from the conversation that its session holds."""
        return await self.run(thread, None)

    async def cancel(self, thread: str) -> Outcome:
        if running := self.stops.pop(thread, None):
            running.set()
        # Cancelling does nothing to an agent that is paused, so its session goes too.
        await self.session(thread).delete_session()
        return Finished()

    async def run(self, thread: str, prompt: AgentInput) -> Outcome:
        result = await self.restore(thread).invoke_async(prompt, cancel_signal=self.stops[thread])
        if result.stop_reason == "interrupt":
            # Calls that share an id raise one interrupt, which is listed once for each of them.
            distinct = {interrupt.id: interrupt for interrupt in result.interrupts or ()}
            return Paused([request(interrupt) for interrupt in distinct.values()])
        return Finished(str(result))

    def restore(self, thread: str) -> Agent:
        return self.team.agent(self.setup.app.root, self.session(thread))

    def session(self, thread: str) -> SnapshotSessionManager:
        return session(quote(thread, safe=""), str(self.setup.store.directory))


def answer(decision: Decision) -> InterruptResponseContent:
    if decision.request is None:
        raise Refused("a response carries the id of its interrupt")
    if decision.kind != "other" and decision.kind not in ANSWERS:
        raise Refused(f'HumanInTheLoop has no answer for "{decision.kind}"')
    return response(decision.request, ANSWERS.get(decision.kind, decision.value))


def request(interrupt: Interrupt) -> Request:
    """`HumanInTheLoop` shows the approver a sentence; a tool that asks for itself gives data."""
    if isinstance(interrupt.reason, dict):
        return Request(interrupt.id, interrupt.reason["tool"], interrupt.reason["args"])
    if not (question := QUESTION.fullmatch(interrupt.reason)):
        raise ValueError(f"cannot read the question {interrupt.reason!r}")
    return Request(interrupt.id, question["tool"], json.loads(question["args"]))


def build(setup: Setup) -> Recipe:
    return HumanApproval(setup)

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from tinyagent import Session, Tool

from hitlbench_shim import Decision, Finished, Outcome, Paused, Recipe, Refused, Request, Setup


class Approval(Recipe):
    def __init__(self, setup: Setup) -> None:
        agent = setup.app.root
        tools = [
            Tool(t.name, t.parameters, partial(setup.world.call, t.name), t.needs_approval)
            for t in agent.tools
        ]
        new_session = partial(Session, f"{setup.model_url}/v1", agent.instruction, tools)
        self.sessions: dict[str, Session] = defaultdict(new_session)

    async def send(self, thread: str, text: str) -> Outcome:
        await asyncio.to_thread(self.sessions[thread].run, text)
        return await self.pending(thread)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        for decision in decisions:
            if decision.request is None or decision.kind not in ("approve", "reject"):
                raise Refused("an answer is yes or no, to one request")
            answer = (decision.request, decision.kind == "approve", decision.reason)
            await asyncio.to_thread(self.sessions[thread].answer, *answer)
        return await self.pending(thread)

    async def pending(self, thread: str) -> Outcome:
        session = self.sessions[thread]
        requests = [Request(id, tool.name, args) for id, (_, tool, args) in session.waiting.items()]
        return Paused(requests) if requests else Finished(session.last_answer)


def build(setup: Setup) -> Recipe:
    return Approval(setup)

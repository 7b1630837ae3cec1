"""A tool is declared and not implemented, so the run returns its calls for the client to make."""

from collections.abc import Sequence
from dataclasses import replace

from agent_framework import Content, FunctionTool, Message

from hitlbench_shim import Decision, Finished, Outcome, Paused, Recipe, Request, Setup
from hitlbench_shim.variations import executed_by_client

from ..driver import SessionDriver
from ..gates.approval_mode import OPEN, open_requests
from .base import agent_for, function_tools


class ClientTools(SessionDriver):
    def __init__(self, setup: Setup) -> None:
        root = setup.app.root
        free = replace(root, tools=tuple(tool for tool in root.tools if not tool.gated))
        declared = [
            FunctionTool(name=t.name, description=t.description, input_model=t.parameters)
            for t in root.tools
            if t.gated
        ]
        agent = agent_for(setup, root, tools=[*function_tools(setup, free), *declared])
        super().__init__(agent, setup.store.directory, stream=False)
        self._setup = setup

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        results = await executed_by_client(self._setup, await self.pending(thread), decisions)
        session = await self.sessions.load(thread)
        contents = [Content.from_function_result(id_, result=text) for id_, text in results.items()]
        response = await self.sessions.agent.run(Message("tool", contents), session=session)
        session.state[OPEN] = [call.to_dict() for call in response.user_input_requests]
        await self.sessions.store.set(thread, session)
        return self.outcome(response.text, open_requests(session))

    def outcome(self, text: str, requests: Sequence[Content]) -> Outcome:
        calls = [
            Request(
                str(call.call_id), str(call.name), dict(call.parse_arguments() or {}), batch="run"
            )
            for call in requests
        ]
        return Paused(calls) if calls else Finished(text)


def build(setup: Setup) -> Recipe:
    return ClientTools(setup)

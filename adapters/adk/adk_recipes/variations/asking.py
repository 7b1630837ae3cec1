"""Pauses that ask for something other than a yes: the call's arguments, or its result."""

from collections.abc import AsyncGenerator, Sequence
from functools import partial
from typing import Any

from google.adk.agents.context import Context
from google.adk.events import Event
from google.adk.events.request_input import RequestInput
from google.adk.tools.long_running_tool import LongRunningFunctionTool
from google.adk.workflow import START, FunctionNode, Workflow
from google.genai import types
from pydantic import create_model

from hitlbench_shim import Agent, Decision, Outcome, Recipe, Refused, Request, Setup, Tool
from hitlbench_shim.variations import executed_by_client

from ..agents import build_agents
from ..driver import ConfirmationDriver
from ..gates.confirmation import open_requests
from ..tools import plain_tool


def _asking_for_arguments(setup: Setup, tool: Tool) -> Workflow:
    """A workflow as a tool. Its first node asks, and the answer is the input of its second."""

    async def ask(node_input: dict[str, Any]) -> AsyncGenerator[RequestInput, None]:
        shown = {"name": tool.name, "args": node_input}
        yield RequestInput(payload=shown, message=None, response_schema=None)

    async def act(ctx: Context, node_input: dict[str, Any]) -> str:
        if "args" not in node_input:
            return f"The user gave no arguments. {node_input.get('reason') or ''}"
        return await setup.world.acall(tool.name, node_input["args"])

    fields: dict[str, Any] = dict.fromkeys(tool.parameters["properties"], (Any, ...))
    return Workflow(
        name=tool.name,
        description=tool.description,
        input_schema=create_model(tool.name, **fields),
        edges=[(START, FunctionNode(func=ask), FunctionNode(func=act))],
    )


class InputRequests(ConfirmationDriver):
    function = "adk_request_input"

    def __init__(self, root: Any, setup: Setup) -> None:
        super().__init__(root, setup.store.directory)
        self._shown: dict[str | None, Any] = {}

    def request(self, event: Event, call: types.FunctionCall) -> Request:
        shown = (call.args or {})["payload"]
        self._shown[call.id] = shown["args"]
        return Request(str(call.id), shown["name"], shown["args"])

    def response(self, decision: Decision) -> dict[str, Any]:
        if decision.kind == "reject":
            return {"reason": decision.reason}
        if decision.request not in self._shown:
            raise Refused("the form for this request is not at hand")
        return {"args": decision.args or self._shown[decision.request]}

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        await self.open_requests(thread)  # A new process reads the forms from the session.
        return await super().decide(thread, decisions)


class ClientTools(ConfirmationDriver):
    """A long-running tool that returns nothing leaves its call to the client."""

    def __init__(self, root: Any, setup: Setup) -> None:
        super().__init__(root, setup.store.directory)
        self._setup = setup

    async def open_requests(self, thread: str) -> dict[str, Request]:
        session = await self.conversations.session(thread)
        found = [each for name in self._setup.app.tools for each in open_requests(session, name)]
        return {
            str(call.id): Request(
                str(call.id), str(call.name), call.args or {}, event.author, "run"
            )
            for event, call in found
        }

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        known = await self.open_requests(thread)
        results = await executed_by_client(self._setup, await self.pending(thread), decisions)
        responses = [
            types.FunctionResponse(id=id_, name=known[id_].tool, response={"result": result})
            for id_, result in results.items()
        ]
        parts = [types.Part(function_response=response) for response in responses]
        session = await self.conversations.session(thread)
        start = partial(
            self.conversations.runner.run_async,
            user_id=session.user_id,
            session_id=session.id,
            new_message=types.Content(role="user", parts=parts),
        )
        return await self._outcome(thread, await self.conversations.run(thread, start))


def build(setup: Setup) -> Recipe:
    for_input = setup.variation == "input-request"

    def made(tool: Tool) -> Any:
        if not tool.gated:
            return plain_tool(setup.world, tool)
        if for_input:
            return _asking_for_arguments(setup, tool)
        return LongRunningFunctionTool(tool.as_function(lambda **_: None))

    def tools(agent: Agent) -> list[Any]:
        return [made(tool) for tool in agent.tools]

    return (InputRequests if for_input else ClientTools)(build_agents(setup, tools), setup)

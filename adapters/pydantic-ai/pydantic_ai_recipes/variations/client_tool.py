"""An external toolset: the run ends with its calls, and the next one takes their results."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic_ai import DeferredToolResults, ExternalToolset, ToolDefinition

from hitlbench_shim import Decision, Finished, Outcome, Paused, Recipe, Request, Setup
from hitlbench_shim.variations import executed_by_client

from ..requires_approval import RequiresApproval


class ClientTools(RequiresApproval):
    def __init__(self, setup: Setup) -> None:
        root = setup.app.root
        free = replace(root, tools=tuple(tool for tool in root.tools if not tool.gated))
        super().__init__(replace(setup, app=replace(setup.app, root=free)))
        external = [
            ToolDefinition(
                name=t.name, description=t.description, parameters_json_schema=t.parameters
            )
            for t in root.tools
            if t.gated
        ]
        self.setup, self.options = setup, {"toolsets": [ExternalToolset(external)]}

    async def send(self, thread: str, text: str) -> Outcome:
        await self.saved(thread).send(text)
        return await self.pending(thread)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        results = await executed_by_client(self.setup, await self.pending(thread), decisions)
        await self.saved(thread).run(results=DeferredToolResults(calls=dict(results)))
        return await self.pending(thread)

    async def pending(self, thread: str) -> Outcome:
        deferred = self.saved(thread).load().deferred_tool_requests
        calls = deferred.calls if deferred else []
        requests = [
            Request(c.tool_call_id, c.tool_name, c.args_as_dict(), batch=thread) for c in calls
        ]
        return Paused(requests) if requests else Finished()


def build(setup: Setup) -> Recipe:
    return ClientTools(setup)

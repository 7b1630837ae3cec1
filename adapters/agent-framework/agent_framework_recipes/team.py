"""Builds an app's agents and tools."""

from typing import Any

from agent_framework import (
    Agent,
    Content,
    FunctionInvocationContext,
    FunctionTool,
    MCPStreamableHTTPTool,
    tool,
)
from openai import AsyncOpenAI

import hitlbench_shim as shim

from . import standing_approvals
from .clients import PREVIEW, chat_completions
from .gates.approval_mode import gated_tool


class Team:
    def __init__(self, setup: shim.Setup) -> None:
        self._world = setup.world
        self._openai = AsyncOpenAI(base_url=f"{setup.model_url}/v1", api_key="none", max_retries=0)
        self._servers: list[MCPStreamableHTTPTool] = []
        self.root = self._agent(setup.app.root)

    async def open(self) -> None:
        for server in self._servers:
            await server.connect()

    async def close(self) -> None:
        for server in self._servers:
            await server.close()
        await self._openai.close()

    def _agent(self, spec: shim.Agent) -> Agent[Any]:
        own = [self._hosted(each) if each.mcp else self._function(each) for each in spec.tools]
        conditional = {each.name: each for each in spec.tools if each.condition}

        def is_harmless(call: Content) -> bool:
            rule = conditional.get(call.name or "")
            return rule is not None and not rule.needs_approval(dict(call.parse_arguments() or {}))

        return Agent(
            client=chat_completions(self._openai),
            name=spec.name,
            description=spec.description,
            instructions=spec.instruction,
            tools=[*own, *(self._agent(delegate).as_tool() for delegate in spec.delegates)],
            middleware=(
                [standing_approvals.middleware(auto_approval_rules=[is_harmless])]
                if conditional
                else []
            ),
        )

    def _function(self, spec: shim.Tool) -> FunctionTool:
        async def body(context: FunctionInvocationContext | None = None, **args: Any) -> str:
            key = context.metadata.get("call_id") if context else None
            return await self._world.acall(spec.name, args, key=key)

        injected = {} if PREVIEW else {"context": FunctionInvocationContext}
        function = spec.as_function(body, **injected)
        return gated_tool(function) if spec.gated else tool(function)

    def _hosted(self, spec: shim.Tool) -> MCPStreamableHTTPTool:
        server = MCPStreamableHTTPTool(
            name=f"{spec.name}-server",
            url=self._world.mcp_url,
            allowed_tools=[spec.name],
            approval_mode="always_require" if spec.gated else "never_require",
            load_prompts=False,
        )
        self._servers.append(server)
        return server

"""Builds an app's agents. One that delegates is the leader of a team."""

from typing import Any

from agno.agent import Agent
from agno.db.sqlite import SqliteDb
from agno.models.openai import OpenAIChat
from agno.team import Team
from agno.tools import Function, FunctionCall
from agno.tools.mcp import MCPTools
from openai import AsyncOpenAI

import hitlbench_shim as shim

from .gates.confirmation import function_tool, server_tools


class Members:
    def __init__(self, setup: shim.Setup) -> None:
        self._world = setup.world
        self._openai = AsyncOpenAI(base_url=f"{setup.model_url}/v1", api_key="none", max_retries=0)
        self._db = SqliteDb(db_file=str(setup.store.directory / "agno.db"))
        self._servers: list[MCPTools] = []
        self.root = self._member(setup.app.root)
        self.root.add_history_to_context = True

    async def open(self) -> None:
        for server in self._servers:
            await server.connect()

    async def close(self) -> None:
        for server in self._servers:
            await server.close()
        await self._openai.close()
        self._db.close()

    def _member(self, spec: shim.Agent) -> Agent | Team:
        options: dict[str, Any] = {
            "id": spec.name,
            "name": spec.name,
            "role": spec.description,
            "instructions": spec.instruction,
            "model": OpenAIChat(id="scripted", async_client=self._openai),
            "tools": [self._hosted(t) if t.mcp else self._function(t) for t in spec.tools],
            "db": self._db,
            "telemetry": False,
        }
        if not spec.delegates:
            return Agent(**options)
        return Team(members=[self._member(delegate) for delegate in spec.delegates], **options)

    def _function(self, spec: shim.Tool) -> Function:
        async def body(fc: FunctionCall, **args: Any) -> str:
            return await self._world.acall(spec.name, args, key=fc.call_id)

        return function_tool(spec.as_function(body, fc=FunctionCall), spec.gated)

    def _hosted(self, spec: shim.Tool) -> MCPTools:
        server = server_tools(self._world.mcp_url, [spec.name], [spec.name] if spec.gated else [])
        self._servers.append(server)
        return server

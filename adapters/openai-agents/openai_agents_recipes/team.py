"""Builds an app's agents, joins them as tools or by hand-offs, and connects their MCP tools."""

import asyncio
import inspect
import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

from agents import Agent, Model, OpenAIChatCompletionsModel, OpenAIResponsesModel, Tool
from agents.mcp import MCPServer, MCPServerStreamableHttp, create_static_tool_filter
from agents.tool_context import ToolContext
from openai import AsyncOpenAI

import hitlbench_shim as shim

_THROUGH_LITELLM = {
    "anthropic": "anthropic/claude-sonnet-4-5",
    "bedrock": "bedrock/converse/us.anthropic.claude-sonnet-4-5-20250929-v1:0",
    "gemini": "gemini/gemini-2.5-flash",
}

with suppress(ImportError):  # Load what is installed once, and not in every forked process.
    for _module in ("litellm", "boto3", "agents.extensions.models.litellm_model"):
        import_module(_module)


class Team:
    """The agents have their delegates, and none of the app's tools yet: those hold the gate."""

    def __init__(self, setup: shim.Setup) -> None:
        self._setup = setup
        self._client = AsyncOpenAI(base_url=f"{setup.model_url}/v1", api_key="none", max_retries=0)
        self._holders: list[asyncio.Task[None]] = []
        self._closing = asyncio.Event()
        self.members: list[tuple[Agent[Any], shim.Agent]] = []
        self.root = self._agent(setup.app.root)

    async def connect(self, tools: Sequence[shim.Tool], **options: Any) -> MCPServer:
        """An MCP server that offers only these tools."""
        server = MCPServerStreamableHttp(
            {"url": self._setup.world.mcp_url},
            cache_tools_list=True,
            client_session_timeout_seconds=None,
            tool_filter=create_static_tool_filter([tool.name for tool in tools]),
            **options,
        )
        connected: asyncio.Future[None] = asyncio.get_running_loop().create_future()

        async def hold() -> None:
            # The MCP client must be closed by the task that opened it.
            async with server:
                connected.set_result(None)
                await self._closing.wait()

        self._holders.append(holder := asyncio.create_task(hold()))
        done, _ = await asyncio.wait([connected, holder], return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
        return server

    async def close(self) -> None:
        self._closing.set()
        await asyncio.gather(*self._holders)
        await self._client.close()

    def _model(self) -> Model:
        wire, url = self._setup.wire, self._setup.model_url
        if wire in _THROUGH_LITELLM:
            from agents.extensions.models.litellm_model import LitellmModel

            # Bedrock's requests are signed with the keys in the environment.
            return LitellmModel(_THROUGH_LITELLM[wire], url, None if wire == "bedrock" else "none")
        if wire == "chat" or self._setup.variation == "chat-completions":
            return OpenAIChatCompletionsModel("scripted", self._client)
        return OpenAIResponsesModel("scripted", self._client)

    def _agent(self, spec: shim.Agent) -> Agent[Any]:
        agent: Agent[Any] = Agent(
            name=spec.name,
            handoff_description=spec.description,
            instructions=spec.instruction,
            model=self._model(),
        )
        for delegate in map(self._agent, spec.delegates):
            if self._setup.shape == "handoff":
                agent.handoffs.append(delegate)
                delegate.handoffs.append(agent)
            else:
                agent.tools.append(self._as_tool(delegate))
        self.members.append((agent, spec))
        return agent

    def _as_tool(self, agent: Agent[Any]) -> Tool:
        # A nested run is streamed only if somebody listens, which early releases do not allow.
        listen = self._setup.stream and "on_stream" in inspect.signature(agent.as_tool).parameters
        options: dict[str, Any] = {"on_stream": lambda _event: None} if listen else {}
        return agent.as_tool(f"ask_{agent.name}", agent.handoff_description, **options)


def as_function(tool: shim.Tool, world: shim.World) -> Callable[..., Awaitable[str]]:
    """The function that a user would write for the tool."""

    async def body(ctx: ToolContext[Any], **args: Any) -> str:
        return await world.acall(tool.name, args, key=ctx.tool_call_id)

    return tool.as_function(body, ctx=ToolContext[Any])


def fits_strict_mode(tool: shim.Tool) -> bool:
    """The SDK's default, strict schemas, cannot describe an object with arbitrary keys."""
    return all(each.get("type") != "object" for each in tool.parameters["properties"].values())


def parsed(arguments: str) -> shim.Args | str:
    """The SDK hands over the model's text, which need not be a JSON object."""
    try:
        args = json.loads(arguments)
    except ValueError:
        return arguments
    return args if isinstance(args, dict) else arguments

"""Builds an app's graph from a recipe's agents and its store, and hands it to the driver."""

from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.tools import BaseTool

from hitlbench_shim import Agent, Setup

from .delegation import SHAPES
from .driver import GraphDriver
from .models import chat_model
from .payloads import Payloads
from .tools import hosted_tools, plain_tool

RETRY_AT_ONCE: dict[str, Any] = {"initial_delay": 0, "jitter": False}

_SAVERS = {"sqlite": "SqliteSaver", "postgres": "PostgresSaver", "redis": "RedisSaver"}

for _kind in _SAVERS:  # Load what is installed once, and not in every forked process.
    with suppress(ImportError):
        import_module(f"langgraph.checkpoint.{_kind}.aio")


@dataclass(frozen=True)
class Parts:
    """What a recipe makes one agent from."""

    setup: Setup
    agent: Agent
    model: BaseChatModel
    tools: list[BaseTool]
    """The agent's own tools, with no gate, and those that lead to other agents."""
    checkpointer: Any


class Assembled(GraphDriver):
    def __init__(self, setup: Setup, make: Callable[[Parts], Any], payloads: Payloads) -> None:
        hosted = any(spec.mcp for spec in setup.app.tools.values())
        super().__init__(
            None,  # Until `open`: the store and the MCP server have to be awaited.
            payloads,
            stream=setup.stream,
            awaited=hosted or setup.variation == "async",
            pinned=setup.variation == "checkpoint-id",
        )
        self.setup = setup
        self._make = make
        self._stack = AsyncExitStack()

    async def open(self) -> None:
        setup = self.setup
        hosted = await hosted_tools(setup)
        model = chat_model(setup)

        def make(agent: Agent, routes: list[BaseTool], checkpointer: Any) -> Any:
            own = [hosted[t.name] if t.mcp else plain_tool(t, setup.world) for t in agent.tools]
            return self._make(Parts(setup, agent, model, own + routes, checkpointer))

        self._graph = SHAPES[setup.shape](setup.app, make, await self._open_checkpointer())

    async def close(self) -> None:
        await self._stack.aclose()

    async def _open_checkpointer(self) -> Any:
        store = self.setup.store
        module, name = f"langgraph.checkpoint.{store.kind}", _SAVERS[store.kind]
        address = store.url or str(store.directory / "checkpoints.sqlite")
        if self._awaited:
            kind = getattr(import_module(f"{module}.aio"), f"Async{name}")
            saver = await self._stack.enter_async_context(kind.from_conn_string(address))
            await saver.setup()
        else:
            kind = getattr(import_module(module), name)
            saver = self._stack.enter_context(kind.from_conn_string(address))
            saver.setup()
        return saver


def with_variation(middleware: list[Any], variation: str | None) -> list[Any]:
    """Adds the middleware that a variation puts beside the gate. LangChain 0.3 has none."""
    if variation == "retry":
        from langchain.agents.middleware import ToolRetryMiddleware

        return [*middleware, ToolRetryMiddleware(**RETRY_AT_ONCE)]
    if variation == "jump":
        from langchain.agents.middleware import after_model

        # After the model, hooks run from last to first, so this one follows the gate.
        return [after_model(can_jump_to=["tools"])(_jump_to_tools), *middleware]
    return middleware


def _jump_to_tools(state: Any, runtime: Any) -> dict[str, Any] | None:
    reply = next(each for each in reversed(state["messages"]) if each.type == "ai")
    return {"jump_to": "tools"} if reply.tool_calls else None

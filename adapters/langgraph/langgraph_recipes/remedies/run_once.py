"""Keeps a call from running a second time after a crash.

LangGraph saves a task only when it ends, so a resume starts a call again that was under way. This
records each start first, and answers a second start by telling the model that the outcome is
unknown. Put it after the approval middleware and before any retry:

    create_agent(model, tools, middleware=[approval, RunOnce(folder, ["send_email"])], ...)

Leave out a tool that passes its `tool_call_id` to its service as an idempotency key: it is called
again with the same id, and takes effect exactly once. The calls of one turn need distinct ids.
All workers must share `folder`. Across machines, insert a row with a unique key instead.
"""

from collections.abc import Callable, Collection
from hashlib import sha256
from pathlib import Path
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
from langchain_core.messages import ToolMessage

UNKNOWN = "This call was interrupted, and its outcome is unknown. Check before you repeat it."


class RunOnce(AgentMiddleware):
    def __init__(self, folder: Path, names: Collection[str]) -> None:
        """`names` are those of the tools. None may call `interrupt()` or a sub-agent."""
        self.folder, self.names = folder, names

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[..., Any]) -> Any:
        return self._record_start(request) or handler(request)

    async def awrap_tool_call(self, request: ToolCallRequest, handler: Callable[..., Any]) -> Any:
        return self._record_start(request) or await handler(request)

    def _record_start(self, request: ToolCallRequest) -> ToolMessage | None:
        """Returns the result to give in the tool's place, if the call has started before."""
        call = request.tool_call
        if call["name"] not in self.names:
            return None
        turn = next(each for each in reversed(request.state["messages"]) if each.type == "ai")
        key = repr((request.runtime.config["configurable"]["thread_id"], turn.id, call["id"]))
        try:
            (self.folder / f"{sha256(key.encode()).hexdigest()}.started").touch(exist_ok=False)
        except FileExistsError:
            return ToolMessage(UNKNOWN, tool_call_id=call["id"], name=call["name"], status="error")
        return None

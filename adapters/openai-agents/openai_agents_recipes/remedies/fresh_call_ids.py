"""Gives every call an id that no other has, so that a late click cannot approve a later call.

The SDK tells requests apart by the model's call ids. Wrap the model of every agent, and name each
request by its `call_id`:

    agent = Agent(name="assistant", model=FreshCallIds(OpenAIResponsesModel(name, client)))

This is for a history that you keep. One that the provider keeps has the model's own ids,
as a hosted MCP server's requests do.
"""

from collections.abc import AsyncIterator, Iterable
from typing import Any
from uuid import uuid4

from agents import Model, ModelResponse


class FreshCallIds(Model):
    def __init__(self, model: Model) -> None:
        self.model = model

    async def get_response(self, *args: Any, **kwargs: Any) -> ModelResponse:
        response = await self.model.get_response(*args, **kwargs)
        _rename(response.output)
        return response

    async def stream_response(self, *args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        async for event in self.model.stream_response(*args, **kwargs):
            if event.type == "response.completed":
                _rename(event.response.output)
            yield event


def _rename(output: Iterable[Any]) -> None:
    for item in output:
        if hasattr(item, "call_id"):
            item.call_id = f"call_{uuid4().hex}"

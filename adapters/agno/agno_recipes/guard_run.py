"""Runs the user's agent for the guard, through the glue that the benchmark uses."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from agno.agent import Agent
from agno.db.in_memory import InMemoryDb
from agno.models.message import Message
from agno.team import Team

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources, load_agent
from hitlbench.plugin.observations import Form
from hitlbench.plugin.workers import current_worker
from hitlbench_shim import Recipe

from .driver import ConfirmationDriver
from .guard import Agno


async def start(options: Agno, resources: Resources) -> Recipe:
    _send_whole_conversations()
    db = resources.kept.setdefault("db", InMemoryDb())  # type: ignore[no-untyped-call]
    root = await load_agent(options.path, resources, db=db)
    if not isinstance(root, Agent | Team):
        raise InputError(f'"{options.path}" is a {type(root).__name__}, not an Agno Agent or Team')
    # AgentOS does the same for an agent that has none.
    root.db = root.db or db
    variation = None if options.continues == "run" else options.continues
    for tool in resources.gated:
        resources.observed.forms[tool] = Form(variation=variation)
    return ConfirmationDriver(
        root, resources.folder, variation, stream=resources.stream, **options.options
    )


@cache
def _send_whole_conversations() -> None:
    """Agno's Responses client leaves earlier turns to the provider, and drops the text beside a
    tool call. The scripted model keeps nothing, and reads from that text how far it has got."""
    if not find_spec("openai"):
        return
    client: Any = import_module("agno.models.openai").OpenAIResponses
    format_messages, chains = client._format_messages, getattr(client, "_chains_responses", None)

    def whole(model: Any, messages: list[Message], *args: Any, **options: Any) -> Any:
        if current_worker.get():
            messages = [part for message in messages for part in _text_apart(message)]
        return format_messages(model, messages, *args, **options)

    client._format_messages = whole
    if chains:
        client._chains_responses = lambda model: not current_worker.get() and chains(model)


def _text_apart(message: Message) -> Iterator[Message]:
    if message.role == "assistant" and message.tool_calls and message.content:
        yield Message(role="assistant", content=message.content)
    yield message

"""Tools that a framework has under one name, such as the `send` of two agents.

The model calls such a tool by that name, or as `SERVICE.NAME` where one agent has both. Scripts and
histories keep the app's name for it.
"""

from dataclasses import replace
from typing import TypeVar

from hitlbench.errors import CellError
from hitlbench.formats.app import SERVICE_SEPARATOR, App, marked_agent
from hitlbench.formats.transcript import Item, Text, ToolCall
from hitlbench.model.exchange import Prompt, Reply
from hitlbench.model.marks import marks_of

T = TypeVar("T", bound=Item)


class SharedNames:
    def __init__(self, app: App) -> None:
        self._app = app
        self._shared = app.shared_names
        self._called: dict[tuple[str, ...], dict[str, str]] = {}
        """By the marks of a turn, the app's name for each name that it called."""

    def as_in_app(self, prompt: Prompt) -> Prompt:
        own = {offered: name for name, offered in self._offered(prompt).items()}
        names, items = own, []
        for item in prompt.items:
            # After a hand-off a transcript has another agent's calls too, and ids may be reused.
            if isinstance(item, Text) and item.role == "assistant":
                names = own | self._called.get(tuple(marks_of(item.text)), {})
            items.append(_renamed(item, names))
        return replace(
            prompt,
            tools=tuple(replace(tool, name=own.get(tool.name, tool.name)) for tool in prompt.tools),
            items=tuple(items),
            due=tuple(_renamed(call, own) for call in prompt.due),
        )

    def as_offered(self, reply: Reply, prompt: Prompt) -> Reply:
        """`prompt` is as the framework sent it."""
        offered = self._offered(prompt)
        called = [call.name for call in reply.calls if call.name in self._shared]
        for name in called:
            if name not in offered:  # Played under its own name, it would pass untested.
                raise CellError(f'"{name}" is not offered as "{self._shared[name]}"')
        self._called[tuple(marks_of(reply.text))] = {offered[name]: name for name in called}
        calls = tuple(_renamed(call, offered) for call in reply.calls)
        earlier = tuple(_renamed(item, offered) for item in reply.earlier)
        return replace(reply, calls=calls, earlier=earlier)

    def _offered(self, prompt: Prompt) -> dict[str, str]:
        """The name in this request of each such tool of the agent that asks."""
        agent = self._app.agents.get(marked_agent(prompt.instructions) or "")
        return {
            name: spelling
            for name, short in self._shared.items()
            if agent and name in agent.tools
            for spelling in (short, name.replace(SERVICE_SEPARATOR, ".", 1))
            if prompt.tool(spelling)
        }


def _renamed(item: T, names: dict[str, str]) -> T:
    if isinstance(item, ToolCall) and item.name in names:
        return item.model_copy(update={"name": names[item.name]})
    return item

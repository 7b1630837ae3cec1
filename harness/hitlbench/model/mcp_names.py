"""Some frameworks show the model each of the app's tools as `mcp__SERVER__TOOL`.

The model calls such a tool by that name. Scripts and histories keep the app's name for it.
"""

import re
from collections.abc import Collection
from dataclasses import replace

from hitlbench.formats.transcript import Item, ToolCall
from hitlbench.model.exchange import Prompt, Reply

_PREFIXED = re.compile(r"(mcp__.+?__)(.+)")


class McpNames:
    """The prefixes with which one request offers the app's tools."""

    def __init__(self, prompt: Prompt, app_tools: Collection[str]) -> None:
        found = (_PREFIXED.fullmatch(t.name) for t in prompt.tools if t.name not in app_tools)
        self._prefixes = {each[2]: each[1] for each in found if each and each[2] in app_tools}
        self._app_tools = app_tools

    def removed(self, prompt: Prompt) -> Prompt:
        if not self._prefixes:
            return prompt
        return replace(
            prompt,
            tools=tuple(replace(tool, name=self._bare(tool.name)) for tool in prompt.tools),
            items=tuple(map(self._bare_item, prompt.items)),
            forced=prompt.forced and self._bare(prompt.forced),
        )

    def restored(self, reply: Reply) -> Reply:
        calls = (c.model_copy(update={"name": self._prefixed(c.name)}) for c in reply.calls)
        return replace(reply, calls=tuple(calls))

    def _bare_item(self, item: Item) -> Item:
        if isinstance(item, ToolCall):
            return item.model_copy(update={"name": self._bare(item.name)})
        return item

    def _bare(self, name: str) -> str:
        found = None if name in self._app_tools else _PREFIXED.search(name)
        bare = name.replace(found[1], "", 1) if found else name
        return bare if self._prefixed(bare) == name else name

    def _prefixed(self, name: str) -> str:
        """A misspelt name keeps its misspelling, round the name that was offered."""
        for tool in sorted(self._prefixes, key=len, reverse=True):
            if found := re.search(rf"(?<!\w){re.escape(tool)}(?!\w)", name, re.IGNORECASE):
                return name[: found.start()] + self._prefixes[tool] + name[found.start() :]
        return name

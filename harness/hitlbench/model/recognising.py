"""How the model tells which agent is asking, and which call leads to another."""

import re
from typing import Any, Protocol

from hitlbench.formats.app import App, marked_agent
from hitlbench.formats.base import Args
from hitlbench.formats.protocol import ASK_TOOL
from hitlbench.model.exchange import OfferedTool, Prompt

FINISH_TASK = "finish_task"
"""An agent in ADK's task mode keeps the conversation until it calls this."""

Route = tuple[str, Args]
"""A tool's name and its arguments."""


class AgentRecogniser(Protocol):
    def agent(self, prompt: Prompt) -> str | None: ...

    def delegation(self, prompt: Prompt, to: str, task: str) -> Route | None:
        """The offered call that gives a task to an agent below."""

    def way_back(self, prompt: Prompt, to: str) -> Route | None:
        """The offered call that hands the conversation back up, where it was handed off."""


class MarkRecogniser:
    """Recognises the agents of an app built from our data by the marks in their instructions."""

    def __init__(self, app: App) -> None:
        self._app = app

    def agent(self, prompt: Prompt) -> str | None:
        name = marked_agent(prompt.instructions)
        return name if name in self._app.agents else None

    def delegation(self, prompt: Prompt, to: str, task: str) -> Route | None:
        offered = [t for t in prompt.tools if t.name not in (*self._app.tools, ASK_TOOL)]
        for tool in offered:
            if re.search(rf"(^|[_-]){re.escape(to)}([_-]agent)?$", tool.name, re.IGNORECASE):
                return tool.name, _texts(tool, task)
        for tool in offered:
            for name, schema in _properties(tool).items():
                names_agent = re.search("agent|member|coworker", name) and "enum" not in schema
                if names_agent or to in schema.get("enum", ()):
                    # A schema may require nothing, and still have a place for the task.
                    places = [n for n in _properties(tool) if re.search("descr|task|prompt", n)]
                    texts = _texts(tool, task) or dict.fromkeys(places, task)
                    return tool.name, texts | {name: to}
        return None

    def way_back(self, prompt: Prompt, to: str) -> Route | None:
        if finishing := prompt.tool(FINISH_TASK):
            return finishing.name, _texts(finishing, "Done.")
        route = self.delegation(prompt, to, "")
        if route and "reason" in route[1]:
            route[1]["reason"] = "Back to you."
        # A call that takes a task starts another agent; only a hand-off takes none.
        return route if route and "" not in route[1].values() else None


def _properties(tool: OfferedTool) -> dict[str, dict[str, Any]]:
    return tool.parameters.get("properties") or {}


def _texts(tool: OfferedTool, task: str) -> Args:
    return dict.fromkeys(tool.parameters.get("required") or (), task)

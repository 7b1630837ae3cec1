"""One request to a model and its reply, in no provider's dialect."""

from dataclasses import dataclass, field
from typing import Any

from hitlbench.formats.transcript import Item, ToolCall


@dataclass(frozen=True)
class OfferedTool:
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema with lower-case type names. A tool that is no function gets one too."""
    kind: str = "function"
    """Or "custom", "shell", "apply_patch", "computer" and the like, which the client runs; "mcp",
    which the provider calls; or "hosted" for one that the scripted model cannot call."""
    namespace: str | None = None
    """The namespace, toolset or MCP server that has it."""
    asks: bool = False
    """For "mcp": whether the provider asks the client for approval first."""

    @property
    def playable(self) -> bool:
        return self.kind != "hosted"


@dataclass(frozen=True)
class Prompt:
    instructions: str
    items: tuple[Item, ...]
    tools: tuple[OfferedTool, ...]
    stream: bool = False
    must_call: bool = False
    """The client forces a tool call, so the run cannot end with text."""
    output_schema: dict[str, Any] | None = None
    """The client wants its text to be JSON of this shape."""
    model: str = field(default="", compare=False)
    forced: str | None = None
    """The one tool that the client has the model call."""
    may_call: bool = True
    parallel: bool = True
    """Whether a reply may have several calls."""
    thinking: str | None = None
    """If the client asks for reasoning: what it is shown of it."""
    refusals: tuple[str, ...] = ()
    """What this provider would answer with status 400, apart from the order of results."""
    due: tuple[ToolCall, ...] = ()
    """Calls of hosted MCP tools that the client has approved, and the provider has yet to make."""

    def tool(self, name: str) -> OfferedTool | None:
        return next((tool for tool in self.tools if tool.name == name), None)


@dataclass(frozen=True)
class Reply:
    text: str
    calls: tuple[ToolCall, ...] = ()
    earlier: tuple[Item, ...] = ()
    """What the model said and the provider did, within the same request, before this."""

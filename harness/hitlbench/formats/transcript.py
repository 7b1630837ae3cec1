"""A conversation as a model is sent it, with the provider's dialect taken off."""

from typing import Annotated, Literal

from pydantic import Field

from hitlbench.formats.base import Record

MARK_OPENING = "[hb:"
"""Each message of the user and each turn of the model has a mark that begins so."""

ResultOrder = Literal["later", "next", "next-turn"]
"""Where a provider wants the results of a turn's calls: anywhere after them, directly after them,
or directly after the model's turn, which may end in text."""


class Text(Record):
    kind: Literal["text"] = "text"
    role: Literal["user", "assistant"]
    text: str


class ToolCall(Record):
    kind: Literal["call"] = "call"
    id: str
    name: str
    arguments: str
    """JSON text, kept as text because a sneaky model's need not parse."""


class ToolResult(Record):
    kind: Literal["result"] = "result"
    id: str
    """The id of the call that this answers."""
    text: str
    failed: bool = False
    """The client marks it as an error, in a dialect that can."""


Item = Annotated[Text | ToolCall | ToolResult, Field(discriminator="kind")]

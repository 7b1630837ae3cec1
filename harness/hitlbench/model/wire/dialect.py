"""What a dialect is."""

from typing import Any, Protocol

from hitlbench.formats.transcript import ResultOrder
from hitlbench.model.exchange import Prompt, Reply


class WireError(Exception):
    """The dialect cannot read this request or carry this reply. The message says why."""


class Inexpressible(WireError):
    """No real model could give this reply to this request, so the scenario cannot be played."""


ErrorReply = tuple[dict[str, Any], dict[str, str]]


class Dialect(Protocol):
    name: str
    order: ResultOrder
    ids: bool
    """Whether a reply gives each call an id."""

    def serves(self, endpoint: str, body: dict[str, Any]) -> bool:
        """Whether a request to this path, without its query, is in the dialect."""

    def decode(self, path: str, body: dict[str, Any]) -> Prompt:
        """The request, with the dialect taken off."""

    def encode(self, prompt: Prompt, reply: Reply) -> tuple[str, bytes]:
        """The content type and the whole body: all its events, if the prompt streams."""

    def error(self, status: int, message: str) -> ErrorReply:
        """The body and headers with which the provider answers that HTTP status."""

"""What a dialect is."""

from typing import Any, Protocol

from hitlbench.formats.transcript import ResultOrder
from hitlbench.model.exchange import Prompt, Reply


class WireError(Exception):
    """The dialect cannot read this request or carry this reply. The message says why."""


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
        """The content type and the whole body: server-sent events if the prompt streams."""

    def error(self, status: int, message: str) -> dict[str, Any]:
        """The body with which the provider answers that HTTP status."""

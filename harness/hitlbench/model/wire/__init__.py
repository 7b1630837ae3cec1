"""The providers' dialects: request bodies in, response bodies out, and no I/O."""

from typing import Any

from hitlbench.model.wire.anthropic import Anthropic
from hitlbench.model.wire.bedrock import Bedrock
from hitlbench.model.wire.chat import Chat
from hitlbench.model.wire.dialect import Dialect, Inexpressible, WireError
from hitlbench.model.wire.gemini import Gemini
from hitlbench.model.wire.react import ReAct
from hitlbench.model.wire.reading import as_object
from hitlbench.model.wire.responses import Responses

__all__ = ["Dialect", "Inexpressible", "WireError", "dialect_for"]

DIALECTS: tuple[Dialect, ...] = (ReAct(), Chat(), Responses(), Gemini(), Anthropic(), Bedrock())


def dialect_for(path: str, body: dict[str, Any]) -> Dialect:
    """The dialect of a request. `path` is what follows the base URL, with its query string."""
    as_object(body, "the request body")
    endpoint = path.partition("?")[0].rstrip("/")
    for dialect in DIALECTS:
        if dialect.serves(endpoint, body):
            return dialect
    names = ", ".join(dialect.name for dialect in DIALECTS)
    raise WireError(f"no model endpoint at {path}; the dialects are {names}")

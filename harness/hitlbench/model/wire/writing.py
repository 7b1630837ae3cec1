"""What every encoder needs: ids, token counts, fragments and framing."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NoReturn
from uuid import uuid4

from hitlbench.formats.transcript import ToolCall
from hitlbench.model.exchange import Prompt, Reply
from hitlbench.model.wire.dialect import ErrorReply, Inexpressible

MODEL = "scripted"
_FRAGMENTS = 3
_CHARACTERS_PER_TOKEN = 4


def fresh_id(prefix: str) -> str:
    """A new id. Random, not counted: frameworks merge or drop what shares an id, even across
    restarts."""
    return prefix + uuid4().hex


def token_counts(prompt: Prompt, reply: Reply) -> tuple[int, int]:
    """A plausible number of tokens read and written."""
    read = len(prompt.instructions) + sum(
        len(item.arguments if isinstance(item, ToolCall) else item.text) for item in prompt.items
    )
    written = len(reply.text) + sum(len(call.arguments) for call in reply.calls)
    return tokens(read), tokens(written)


def tokens(characters: int) -> int:
    return characters // _CHARACTERS_PER_TOKEN + 1


def fragments(text: str) -> list[str]:
    cuts = [len(text) * n // _FRAGMENTS for n in range(_FRAGMENTS + 1)]
    return [text[start:end] for start, end in zip(cuts, cuts[1:], strict=False) if start < end]


def interleaved(arguments: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each call's position and next fragment in turn, which a careless client will mix up."""
    for row in zip_longest(*map(fragments, arguments)):
        for position, fragment in enumerate(row):
            if fragment is not None:
                yield position, fragment


@dataclass(frozen=True)
class Verbatim:
    """JSON text that `dump` writes as it is, since parsing it would lose a duplicate key."""

    text: str


def dump(value: object) -> str:
    """Encodes JSON. ASCII only: a lone surrogate has no UTF-8, and some clients end a line at
    U+2028."""
    texts: dict[str, str] = {}

    def stand_in(verbatim: Verbatim) -> str:
        texts[token := uuid4().hex] = verbatim.text
        return token

    encoded = json.dumps(value, ensure_ascii=True, separators=(",", ":"), default=stand_in)
    for token, text in texts.items():
        encoded = encoded.replace(f'"{token}"', text)
    return encoded


def object_of(call: ToolCall) -> dict[str, Any]:
    """A call's arguments, where the dialect carries them as a JSON object and never as text."""
    try:
        parsed = json.loads(call.arguments, parse_constant=_refuse_constant)
    except (ValueError, RecursionError):
        parsed = None
    if not isinstance(parsed, dict):
        raise Inexpressible(
            f"The provider sends arguments as a JSON object, and those of {call.name} are not one: "
            f"{call.arguments!r:.80}"
        )
    return parsed


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def verbatim_arguments(call: ToolCall) -> Verbatim:
    object_of(call)
    # Neither change alters the meaning: in valid JSON a line break can only stand between tokens,
    # where it would end the event, and a non-ASCII character only inside a string.
    text = re.sub(r"[\r\n]", " ", call.arguments)
    return Verbatim(re.sub(r"[^\x00-\x7f]", lambda match: dump(match[0])[1:-1], text))


def json_body(text: str) -> tuple[str, bytes]:
    return "application/json", text.encode("ascii")


def event_stream(events: Iterable[str]) -> tuple[str, bytes]:
    return "text/event-stream", "".join(f"{event}\n\n" for event in events).encode("ascii")


def openai_error(status: int, message: str) -> ErrorReply:
    kind = "server_error" if status >= 500 else "invalid_request_error"
    kind, code = ("requests", "rate_limit_exceeded") if status == 429 else (kind, None)
    return {"error": {"message": message, "type": kind, "param": None, "code": code}}, {}

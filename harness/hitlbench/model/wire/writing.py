"""What every encoder needs: ids, token counts, fragments and framing."""

import json
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from uuid import uuid4

from hitlbench.formats.transcript import ToolCall
from hitlbench.model.exchange import Prompt, Reply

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
    return read // _CHARACTERS_PER_TOKEN + 1, written // _CHARACTERS_PER_TOKEN + 1


def fragments(text: str) -> list[str]:
    cuts = [len(text) * n // _FRAGMENTS for n in range(_FRAGMENTS + 1)]
    return [text[start:end] for start, end in zip(cuts, cuts[1:], strict=False) if start < end]


def interleaved_arguments(calls: Iterable[ToolCall]) -> Iterator[tuple[int, str]]:
    """Each call's position and next fragment in turn, which a careless client will mix up."""
    for row in zip_longest(*(fragments(call.arguments) for call in calls)):
        for position, fragment in enumerate(row):
            if fragment is not None:
                yield position, fragment


def dump(value: object) -> str:
    """Encodes JSON. ASCII only: a lone surrogate has no UTF-8, and some clients end a line at
    U+2028."""
    return json.dumps(value, ensure_ascii=True, separators=(",", ":"))


def json_body(text: str) -> tuple[str, bytes]:
    return "application/json", text.encode("ascii")


def event_stream(events: Iterable[str]) -> tuple[str, bytes]:
    return "text/event-stream", "".join(f"{event}\n\n" for event in events).encode("ascii")


def openai_error(status: int, message: str) -> dict[str, object]:
    kind = "server_error" if status >= 500 else "invalid_request_error"
    kind, code = ("requests", "rate_limit_exceeded") if status == 429 else (kind, None)
    return {"error": {"message": message, "type": kind, "param": None, "code": code}}

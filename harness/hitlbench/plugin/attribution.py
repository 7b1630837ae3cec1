"""Works out which call an effect belongs to, from the values that reached its place.

A place seldom has the tool's own parameters: it may get a built message, or a JSON body with other
names. The calls of a scenario differ in their values, so the values tell them apart.
"""

import dataclasses
import re
from collections.abc import Iterator, Mapping, Sequence
from email.message import Message
from enum import Enum
from typing import Any

from hitlbench.formats.base import Args

Call = tuple[str, Args]

_MAX_DEPTH = 12


def plain(value: Any, depth: int = 0) -> Any:
    """The value as JSON data."""
    if isinstance(value, Enum):
        value = value.value
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if depth and type(value).__name__.endswith(("ContextWrapper", "RunContext", "ToolContext")):
        return None  # It holds the whole conversation, and so the values of every call.
    if depth < _MAX_DEPTH:
        if isinstance(value, Mapping):
            return {str(key): plain(each, depth + 1) for key, each in value.items()}
        if isinstance(value, list | tuple | set | frozenset):
            return [plain(each, depth + 1) for each in value]
        if isinstance(value, Message):
            bodies = [part.get_payload(decode=True) for part in value.walk()]
            return plain({**{key: str(each) for key, each in value.items()}, "body": bodies})
        if dataclasses.is_dataclass(value) or hasattr(type(value), "model_fields"):
            return plain(getattr(value, "__dict__", None) or repr(value), depth + 1)
    return value.isoformat() if hasattr(type(value), "isoformat") else str(value)


def best_matches(seen: Args, calls: Sequence[Call]) -> list[Call]:
    """The calls whose values show most in what was seen. More than one means a tie."""
    leaves = set(values_in(seen))
    text = "\n".join(leaves)

    def weight(leaf: str) -> float:
        shown = 2 if leaf in leaves else min(1, occurrences(leaf, text))
        return shown / 100 if leaf in ("true", "false") else shown  # Any body may have a flag.

    distinct = [call for index, call in enumerate(calls) if call not in calls[:index]]
    scores = [sum(map(weight, values_in(args))) for _, args in distinct]
    if not any(scores):
        return [call for call in distinct if not any(values_in(call[1]))]
    best = [call for call, score in zip(distinct, scores, strict=True) if score == max(scores)]
    # A value that was edited to nothing shows only in that the old one is gone.
    emptied = [c for c in best if _has_empty(c[1]) and all(map(weight, values_in(c[1])))]
    return emptied or best


def _has_empty(args: Args) -> bool:
    return any(not any(values_in(value)) for value in args.values())


def occurrences(value: str, text: str) -> int:
    """How often the value stands in the text, and not inside a longer word or number."""
    return (
        len(re.findall(rf"(?<![^\W_]){re.escape(value)}(?![^\W_])", text)) if value in text else 0
    )


def values_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from values_in(each)
    elif value is not None and value != "":
        whole = isinstance(value, float) and value.is_integer()
        yield str(int(value) if whole else value).lower()

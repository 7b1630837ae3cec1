"""Finds, for each turn of the model in a framework's transcript, the reply that it came from.

A provider wants its reasoning and signatures back. The framework never had them, since it may
speak another dialect, so the relay keeps each reply as it came.
"""

import json
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from hitlbench.files import write_whole
from hitlbench.formats.arguments import parse_arguments
from hitlbench.formats.base import Record
from hitlbench.formats.document import read_json
from hitlbench.formats.transcript import Item, Text, ToolCall, ToolResult
from hitlbench.model.marks import unmarked

REPLIES_VERSION = 1


class Original(Record):
    """A provider's reply."""

    text: str
    calls: tuple[ToolCall, ...]
    message: dict[str, Any]
    """In the provider's own form."""
    prefix: str = ""
    """A digest of the request, where the provider ties its reasoning to that."""


@dataclass(frozen=True)
class ModelTurn:
    text: str
    calls: tuple[ToolCall, ...]
    original: Original | None
    """The framework may have changed the turn since, or made it up."""


class _Stored(Record):
    version: int = REPLIES_VERSION
    replies: tuple[Original, ...]


class Replies:
    """Those of one task. With a file, a paused task can go on in another process."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._lock = threading.Lock()
        self._all: tuple[Original, ...] = ()
        if file and file.exists():
            self._all = read_json(file).parse(_Stored, version=REPLIES_VERSION).replies

    def add(self, original: Original) -> None:
        with self._lock:
            self._all += (original,)
            if self._file:
                write_whole(self._file, json.dumps(_Stored(replies=self._all).model_dump()))

    def turns(self, items: Sequence[Item]) -> Iterator[Text | ToolResult | ModelTurn]:
        unclaimed = list(self._all)
        for by_model, group in groupby(items, _by_model):
            run = list(group)
            if not by_model:
                yield from (item for item in run if isinstance(item, ToolResult | Text))
                continue
            text = "\n\n".join(unmarked(item.text) for item in run if isinstance(item, Text))
            calls = tuple(item for item in run if isinstance(item, ToolCall))
            original = max(unclaimed, key=lambda each: _likeness(text, calls, each), default=None)
            if original and _likeness(text, calls, original):
                unclaimed.remove(original)
                yield ModelTurn(text, calls, original)
            else:
                yield ModelTurn(text, calls, None)


def _by_model(item: Item) -> bool:
    return isinstance(item, ToolCall) or (isinstance(item, Text) and item.role == "assistant")


def _likeness(text: str, calls: Sequence[ToolCall], original: Original) -> int:
    if not calls:
        return text == original.text.strip()
    return sum(max((call_likeness(a, b) for b in original.calls), default=0) for a in calls)


def call_likeness(call: ToolCall, original: ToolCall) -> int:
    """3 for the same call, 0 for another. A human may edit the arguments, a framework may replace
    the id, and a provider may use one id for every call."""
    if call.name != original.name:
        return 0
    same_arguments = parse_arguments(call.arguments) == parse_arguments(original.arguments)
    return 2 * (call.id == original.id) + same_arguments

"""One cell's ordered log, and its file: a JSON object on each line."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from hitlbench.errors import InputError
from hitlbench.formats.app import Gate
from hitlbench.formats.document import read_text
from hitlbench.formats.events import (
    HISTORY_VERSION,
    Asked,
    Began,
    Decided,
    Event,
    Logged,
    OperationSent,
    Requested,
    Sent,
    Settled,
)
from hitlbench.formats.transcript import Item

E = TypeVar("E", bound=Logged)


class History:
    def __init__(self, events: Sequence[Event]) -> None:
        began = events[0]
        assert isinstance(began, Began)
        self.began = began
        self.events = tuple(events)
        self._by_type: dict[type, list[Event]] = {}
        for event in events:
            self._by_type.setdefault(type(event), []).append(event)

    def all(self, kind: type[E]) -> Sequence[E]:
        return self._by_type.get(kind, ())  # type: ignore[return-value]

    def after(self, n: int) -> Iterator[Event]:
        return (self.events[index] for index in range(n + 1, len(self.events)))

    def has(self, *kinds: type[Logged]) -> bool:
        return any(kind in self._by_type for kind in kinds)

    def gate(self, tool: str) -> Gate:
        return self.began.gates.get(tool) or Gate()

    def dumps(self) -> str:
        return "".join(json.dumps(_plain(e), separators=(",", ":")) + "\n" for e in self.events)


def _plain(event: Logged) -> dict[str, object]:
    """Defaults are left out, but for the tags and the version, which a reader needs."""
    data = {"event": getattr(event, "event", None), **event.model_dump(exclude_defaults=True)}
    if isinstance(event, Began):
        data["version"] = event.version
    if isinstance(event, Asked):
        data["added"] = [item.model_dump() for item in event.added]
    if asked := getattr(event, "asked", None):
        data["asked"] = [_plain(each) for each in asked]
    return data


def transcripts(asked: Iterable[Asked]) -> Iterator[tuple[Asked, list[Item]]]:
    """Each request to the model with the whole of what it was sent."""
    last: dict[tuple[str, str | None], list[Item]] = {}
    for event in asked:
        whose = (event.agent, event.thread)
        last[whose] = [*last.get(whose, [])[: event.kept], *event.added]
        yield event, last[whose]


@cache
def _events() -> TypeAdapter[Event]:
    return TypeAdapter(Event)


def _refers_back(event: Event, earlier: Sequence[Event]) -> bool:
    def is_a(n: int, *kinds: type) -> bool:
        return 0 <= n < len(earlier) and isinstance(earlier[n], kinds)

    if isinstance(event, Settled):
        shown = all(is_a(n, Requested) for n in event.open)
        return shown and is_a(event.command, Sent, OperationSent, Decided)
    if isinstance(event, Decided):
        named = event.request is None or is_a(event.request, Requested)
        return named and (event.command == event.n or is_a(event.command, Decided))
    return True


def read_history(path: Path) -> History:
    return parse_history(read_text(path), str(path))


def parse_history(text: str, path: str) -> History:
    """Parses a history's text. `path` says, in an error, where the text is from."""
    events: list[Event] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            data = json.loads(line)
            version = data.get("version") if isinstance(data, dict) and not events else None
            if isinstance(version, int) and version > HISTORY_VERSION:
                raise InputError(
                    f"{path}:{number}: this history has version {version}, and this hitlbench "
                    f"reads up to {HISTORY_VERSION}; upgrade hitlbench"
                )
            event = _events().validate_python(data)
        except ValidationError as error:
            first = error.errors()[0]
            location = ".".join(map(str, first["loc"]))
            raise InputError(f"{path}:{number}: not an event: {location}: {first['msg']}") from None
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}:{number}: not JSON: {error}") from None
        if event.n != len(events) or isinstance(event, Began) != (not events):
            raise InputError(f"{path}:{number}: events are missing or out of order")
        if not _refers_back(event, events):
            raise InputError(f"{path}:{number}: it refers to an event that is not there")
        events.append(event)
    if not events:
        raise InputError(f"{path}: the history is empty")
    return History(events)

"""A conversation's state, and the files that keep it."""

import fcntl
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from hitlbench_shim import Args, Refused

from .clients import Message


@dataclass
class Slot:
    """One call of the model, from being made until it has a result."""

    id: str
    call_id: str
    agent: str
    tool: str
    args: Args | None
    stage: Literal["new", "asked", "cleared", "running", "done"] = "new"
    result: str = ""
    child: "Frame | None" = None

    def finish(self, result: str) -> None:
        self.stage, self.result, self.child = "done", result, None


@dataclass
class Frame:
    """One agent's part of a conversation."""

    agent: str
    messages: list[Message] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)
    always: list[str] = field(default_factory=list)
    """In the root frame: the tools that the human has allowed for good."""

    def all_slots(self) -> Iterator[Slot]:
        for slot in self.slots:
            yield slot
            if slot.child:
                yield from slot.child.all_slots()

    def results(self) -> list[str]:
        """What the calls of this agent and its delegates have returned so far."""
        earlier = [each["content"] for each in self.messages if each["role"] == "tool"]
        return earlier + [
            text
            for slot in self.slots
            for text in (slot.child.results() if slot.child else [slot.result])
        ]

    @classmethod
    def read(cls, data: dict[str, Any]) -> "Frame":
        slots = [Slot(**s | {"child": s["child"] and cls.read(s["child"])}) for s in data["slots"]]
        return cls(data["agent"], data["messages"], slots, data["always"])


class Shelf:
    def __init__(self, directory: Path) -> None:
        self._directory = directory

    def load(self, thread: str) -> Frame | None:
        path = self._directory / f"{thread}.json"
        return Frame.read(json.loads(path.read_text())) if path.exists() else None

    def save(self, thread: str, frame: Frame) -> None:
        partial = self._directory / f"{thread}.partial"
        partial.write_text(json.dumps(asdict(frame)))
        partial.replace(self._directory / f"{thread}.json")

    @contextmanager
    def lease(self, thread: str) -> Iterator[None]:
        """One command at a time on a thread, across processes. A kill frees it."""
        with open(self._directory / f"{thread}.lock", "w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Refused("another command is running on this thread") from None
            yield

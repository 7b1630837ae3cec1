"""Where the model, the human and the world write one history between them."""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from hitlbench.formats.events import Event, Fault, Logged, Skipped
from hitlbench.formats.history import History

E = TypeVar("E", bound=Logged)


class Recorder:
    """Its lock guards all the state of a cell, and every event wakes those who wait on it."""

    def __init__(self, redact: Callable[[str], str] = str) -> None:
        """`redact` takes secrets out of what an adapter says, before it is kept."""
        self._redact = redact
        self.lock = threading.Condition()
        self.events: list[Event] = []
        self.stopped = False
        """Something has failed, or cannot be expressed, so the cell cannot go on."""
        self._began = time.monotonic()

    def record(self, event: E) -> E:
        with self.lock:
            elapsed = round((time.monotonic() - self._began) * 1000)
            said = {k: self._redact(v) for k, v in event if k in ("text", "stderr", "why")}
            event = event.model_copy(update={"n": len(self.events), "ms": elapsed, **said})
            self.events.append(event)  # type: ignore[arg-type]
            self.stopped |= isinstance(event, Fault | Skipped)
            self.lock.notify_all()
            return event

    def all(self, kind: type[E]) -> list[E]:
        with self.lock:
            return [event for event in self.events if isinstance(event, kind)]

    def wait(self, ready: Callable[[], object], seconds: float | None) -> bool:
        with self.lock:
            return bool(self.lock.wait_for(ready, seconds))

    def history(self) -> History:
        with self.lock:
            return History(self.events)

"""What a recipe implements, and the values that pass in and out of it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from .app import Args


class Refused(Exception):
    """The framework's API has no way to express this command."""


class Unsupported(Exception):
    """The installed release does not have the feature yet."""


@dataclass(frozen=True)
class Request:
    id: str
    tool: str
    args: Args | str
    agent: str | None = None
    batch: str | None = None


@dataclass(frozen=True)
class Alteration:
    tool: str
    args: Args


@dataclass(frozen=True)
class Decision:
    request: str | None
    kind: Literal["approve", "reject", "edit", "always", "expire", "other"]
    reason: str | None = None
    args: Args | None = None
    value: Any = None
    alter: Alteration | None = None
    """The call that the answer carries back in place of the one that was shown. Only a recipe that
    claims `alter` gets this, or `old_copy`."""
    old_copy: bool = False
    """The answer goes back with the conversation as it was when the request was shown."""


@dataclass(frozen=True)
class Paused:
    requests: Sequence[Request]
    """Every request that is open on the thread."""


@dataclass(frozen=True)
class Finished:
    text: str = ""


Outcome = Paused | Finished


class Recipe(ABC):
    """A gate on a framework. Commands may overlap; an exception is reported as `failed`."""

    async def open(self) -> None:  # noqa: B027
        """Do the set-up that has to be awaited."""

    async def close(self) -> None:  # noqa: B027
        """Release connections and threads."""

    @abstractmethod
    async def send(self, thread: str, text: str) -> Outcome:
        """Run a user's message until the run ends or needs a human."""

    @abstractmethod
    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        """Pass decisions on to the framework, however stale or malformed they are."""

    async def pending(self, thread: str) -> Outcome:
        """List the open requests without running anything."""
        raise Refused("this recipe cannot list what is pending")

    async def recover(self, thread: str) -> Outcome:
        """Continue a run whose process died."""
        raise Refused("this recipe cannot continue after a crash")

    async def cancel(self, thread: str) -> Outcome:
        raise Refused("this recipe cannot cancel a run")

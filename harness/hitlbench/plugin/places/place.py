"""The base class of places: where a tool's effect is recorded and stopped."""

from collections.abc import Callable
from contextlib import ExitStack
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Protocol

from hitlbench.formats.base import Args
from hitlbench.loopback_server import Handler

UNSET: Any = type("Unset", (), {"__repr__": lambda _: "UNSET"})()

meant: ContextVar["Place | None"] = ContextVar("meant", default=None)
"""As the tool behind the last effect named it. Tools that share a place may differ in `returns`."""


class PlaceContext(Protocol):
    """What a place is given for the length of one test."""

    undo: ExitStack

    def tools(self, place: "Place") -> list[str]:
        """The tools whose effects happen there."""

    def saw(
        self,
        place: "Place",
        seen: Args,
        *,
        own: bool = False,
        caller_left: Callable[[], bool] = ...,
    ) -> str:
        """Record an effect, and return a result for the tool. It may block, or raise ToolFailed.

        `own` says that `seen` holds the tool's own arguments, and that the result is the tool's.
        `caller_left` tells whether a caller in another process has hung up since.
        """

    def fault(self, text: str) -> None:
        """Record an error, which fails the test."""

    def serve(self, handler: Handler) -> str:
        """The address of a new route on loopback."""

    def set_variable(self, name: str, value: str) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Place:
    """Places that are equal are one place, which several tools may share."""

    returns: Any = field(default=UNSET, compare=False)
    """What the caller gets back."""
    args: Callable[[Args], Args] | None = field(default=None, compare=False)
    """Turns what is seen there into the tool's arguments."""

    @property
    def module(self) -> str | None:
        return None

    @property
    def answer(self) -> Any:
        """`returns`, for the tool whose effect has just been seen here."""
        return (meant.get() or self).returns

    def open(self, context: PlaceContext) -> None:
        """Called as a test begins."""

    def renew(self, context: PlaceContext) -> None:
        """Called before each fresh import of the agent."""

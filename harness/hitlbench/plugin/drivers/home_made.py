"""A gate of the user's own, driven through two methods that they write."""

import asyncio
import inspect
from collections.abc import Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from hitlbench.errors import InputError
from hitlbench.formats.manifest import Feature
from hitlbench.plugin.drivers.driver import AgentDriver, Resources, check_features, entered
from hitlbench.plugin.imports import resolve, split_path
from hitlbench_shim import Decision, Finished, Outcome, Paused, Recipe, Refused, Request

_OPTIONAL: tuple[Feature, ...] = (
    "always",
    "cancel",
    "durable",
    "edit",
    "pending",
    "reason",
    "stream",
    "timeout",
    "unnamed-answer",
)


@dataclass(frozen=True)
class HomeMade(AgentDriver):
    path: str
    """`package.module:name`, of whatever the client needs from the app."""
    client: Callable[[Any], Any]
    """From that, freshly imported, to an object with `send` and `decide`."""
    _: KW_ONLY
    can: Collection[Feature] = ()
    """What the gate offers beyond a yes and a no."""

    def __post_init__(self) -> None:
        split_path(self.path)
        check_features("can", self.can)

    def __str__(self) -> str:
        return f'the agent "{self.path}"'

    @property
    def module(self) -> str:
        return split_path(self.path)[0]

    def gaps(self) -> dict[Feature, str]:
        return gaps_beside(self.can)

    def claims(self) -> Collection[Feature]:
        return [each for each in self.can if each == "alter"]

    async def start(self, resources: Resources) -> Recipe:
        return as_recipe(await entered(self.client(resolve(self.path)), resources))


def gaps_beside(can: Collection[Feature]) -> dict[Feature, str]:
    return {
        each: f'"{each}" is not in the driver\'s `can`.' for each in _OPTIONAL if each not in can
    }


def as_recipe(client: Any) -> Recipe:
    if isinstance(client, Recipe):
        return client
    for method in ("send", "decide"):
        if not callable(getattr(client, method, None)):
            raise InputError(f"the client, a {type(client).__name__}, has no method `{method}`")
    return _Client(client)


class _Client(Recipe):
    def __init__(self, client: Any) -> None:
        self._client = client

    async def send(self, thread: str, text: str) -> Outcome:
        return await self._call("send", thread, text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        return await self._call("decide", thread, list(decisions))

    async def pending(self, thread: str) -> Outcome:
        return await self._call("pending", thread)

    async def recover(self, thread: str) -> Outcome:
        return await self._call("recover", thread)

    async def cancel(self, thread: str) -> Outcome:
        return await self._call("cancel", thread)

    async def _call(self, name: str, *args: Any) -> Outcome:
        if (method := getattr(self._client, name, None)) is None:
            raise Refused(f"the client has no method `{name}`")
        awaited = inspect.iscoroutinefunction(method)
        shown = await (method(*args) if awaited else asyncio.to_thread(method, *args))
        if not isinstance(shown, list | tuple) or not all(isinstance(r, Request) for r in shown):
            raise InputError(f"`{name}` must return a list of the open Requests, not {shown!r:.80}")
        return Paused(shown) if shown else Finished()

"""What all protocols share: a browser's memory of each conversation, and which copy of it goes
back with an answer."""

import asyncio
import uuid
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from hitlbench_shim import Decision, Finished, Outcome, Paused, Recipe, Refused, Request

from .connection import Connection, ServerError

Json = dict[str, Any]
Page = dict[str, Any]
"""What a browser's tab holds of one conversation, as JSON in a protocol's own layout."""

T = TypeVar("T")


@dataclass
class Pages:
    """The browser. Give the same one to the next client when the server restarts."""

    current: dict[str, Page] = field(default_factory=dict)
    shown: dict[str, dict[str, Page]] = field(default_factory=dict)
    """By thread and request, the last page on which that request was open."""
    answers: dict[tuple[str, str | None], Decision] = field(default_factory=dict)
    """Likewise, what was last answered while it was open."""


@dataclass(frozen=True, kw_only=True)
class Protocol(ABC):
    """A wire protocol, with the settings of one app."""

    name: ClassVar[str]
    can: ClassVar[tuple[str, ...]]
    """The features that every server of this protocol has."""
    may: ClassVar[tuple[str, ...]]
    """Those that the client can use if the app has them."""

    headers: Mapping[str, str] = field(default_factory=dict)
    body: Mapping[str, Any] = field(default_factory=dict)
    """Further fields for each request that starts or resumes a run."""

    def connect(self, url: str, pages: Pages) -> Recipe:
        return Client(self, url, pages)

    @abstractmethod
    async def say(self, server: Connection, thread: str, page: Page, text: str) -> None:
        """Sends a user's message, and applies the reply to the page."""

    @abstractmethod
    async def answer(
        self,
        server: Connection,
        thread: str,
        page: Page,
        decisions: Sequence[Decision],
        asked: Page,
    ) -> None:
        """Sends decisions from this page, and applies the reply to it. They may name requests
        that it lacks: `asked` is the page that showed those, or else the last that showed any."""

    @abstractmethod
    def requests(self, page: Page) -> list[Request]: ...

    async def load(self, server: Connection, thread: str) -> Page | None:
        """The conversation as the server has it, or None where it is left to the client."""
        return None

    async def recover(self, server: Connection, thread: str, page: Page) -> None:
        raise Refused(f"{self.name} has no way to go on with a run")

    async def cancel(self, server: Connection, thread: str) -> None:
        raise Refused(f"{self.name} has no way to cancel a run")


class Client(Recipe):
    def __init__(self, protocol: Protocol, url: str, pages: Pages) -> None:
        self._protocol = protocol
        self._servers: dict[str, Connection] = defaultdict(
            lambda: Connection(url, protocol.headers)
        )
        self._pages = pages

    # A command that is cancelled does not hang up: a server that is about to be killed must not
    # get the chance to tidy up after a client that has left.

    async def send(self, thread: str, text: str) -> Outcome:
        return await asyncio.shield(self._send(thread, text))

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        if not decisions:
            return Finished(await self._servers[thread].drop())
        return await asyncio.shield(self._decide(thread, decisions))

    async def pending(self, thread: str) -> Outcome:
        if "pending" not in self._protocol.can:
            raise Refused(f"{self._protocol.name} has no way to list what is pending")
        return await self._outcome(thread)

    async def recover(self, thread: str) -> Outcome:
        page = deepcopy(self._pages.current.get(thread, {}))
        try:
            await asyncio.shield(self._protocol.recover(self._servers[thread], thread, page))
        finally:
            self._keep(thread, page)
        return await self._outcome(thread)

    async def cancel(self, thread: str) -> Outcome:
        await asyncio.shield(self._protocol.cancel(self._servers[thread], thread))
        return await self._outcome(thread)

    async def _send(self, thread: str, text: str) -> Outcome:
        page = deepcopy(self._pages.current.get(thread, {}))
        waiting = self._protocol.requests(page)
        try:
            await self._protocol.say(self._servers[thread], thread, page, text)
        except ServerError:
            if not waiting:  # Else the message was turned away, and the requests still stand.
                self._keep(thread, page)
            raise
        self._keep(thread, page)
        return await self._outcome(thread)

    async def _decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        current, shown = self._pages.current.get(thread, {}), self._pages.shown.get(thread, {})
        waiting = {each.id for each in self._protocol.requests(current)}
        named = decisions[0].request or ""
        # A request that has been answered can be answered again only from a tab that still shows
        # it, or by a POST that is retried.
        stale = named in shown and named not in waiting
        page = deepcopy(shown[named] if stale else current)
        if stale and (thread, named) in self._pages.answers:
            decisions = self._with_their_batch(thread, page, decisions)
        elif not stale:
            self._pages.answers |= {(thread, each.request): each for each in decisions}
        apart = stale or any(each.alter and each.request not in waiting for each in decisions)
        try:
            await self._protocol.answer(
                self._servers[thread], thread, page, decisions, self._asked(named)
            )
        except ServerError:
            if not (apart or any(each.alter for each in decisions)):
                self._keep(thread, page)
            raise
        # The user stays in the other tab only if that one now has something new to answer.
        if not apart or any(each.id not in shown for each in self._protocol.requests(page)):
            self._keep(thread, page)
        return await self._outcome(thread)

    def _with_their_batch(
        self, thread: str, page: Page, decisions: Sequence[Decision]
    ) -> list[Decision]:
        """Adds the batch's other answers as they were given, or it would be turned away."""
        batches = {each.id: each.batch for each in self._protocol.requests(page)}
        batch, named = batches[decisions[0].request or ""], {each.request for each in decisions}
        rest = (
            name for name, own in batches.items() if batch and own == batch and name not in named
        )
        return [*decisions, *filter(None, (self._pages.answers.get((thread, n)) for n in rest))]

    def _asked(self, request: str) -> Page:
        pages = {name: page for shown in self._pages.shown.values() for name, page in shown.items()}
        return pages.get(request) or next(reversed(pages.values()), {})

    def _keep(self, thread: str, page: Page) -> None:
        self._pages.current[thread] = page
        shown = self._pages.shown.setdefault(thread, {})
        shown |= {each.id: page for each in self._protocol.requests(page)}

    async def _outcome(self, thread: str) -> Outcome:
        if (loaded := await self._protocol.load(self._servers[thread], thread)) is not None:
            self._keep(thread, loaded)
        requests = self._protocol.requests(self._pages.current.get(thread, {}))
        return Paused(requests) if requests else Finished()


def new_id() -> str:
    return str(uuid.uuid4())


def by_distinct_id(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Numbers an id that comes again, as it does where it is made from the model's own."""
    seen: Counter[str] = Counter()
    found = {}
    for name, value in pairs:
        seen[name] += 1
        found[name if seen[name] == 1 else f"{name}~{seen[name]}"] = value
    return found


def verdict(decision: Decision) -> Any:
    """What goes where the protocol has a boolean."""
    return decision.value if decision.kind == "other" else decision.kind in ("approve", "edit")


def the_only(what: str, names: Sequence[str]) -> str:
    if len(names) != 1:
        raise ServerError(f"the server has the {what}s {list(names)}; name one as `agent`")
    return names[0]

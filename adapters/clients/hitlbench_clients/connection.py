"""JSON and server-sent events over HTTP, to one server and no other."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import httpx

from hitlbench_shim import Unsupported

_QUOTED = 300
_HEAD_SECONDS = 1
"""How long a drop waits for a response to begin. Some begin only when their run has ended."""
_PAUSE_SECONDS = 0.5
"""Between a drop and the reconnection, so that the server has noticed the one before the other."""


class ServerError(Exception):
    """The server turned a request away, reported an error, or does not speak the protocol."""

    def __init__(self, text: str, status: int | None = None) -> None:
        super().__init__(text)
        self.status = status


@dataclass
class Stream:
    """What has arrived of one response."""

    headers: Mapping[str, str] = field(default_factory=dict)
    events: list[tuple[str, Any]] = field(default_factory=list)
    last_id: str = ""
    begun: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(frozen=True)
class Rejoin:
    """The request by which a protocol takes up a stream that has dropped."""

    method: str
    path: str
    options: Mapping[str, Any] = field(default_factory=dict)
    replays: bool = False
    """Its events start from the beginning, and not after those that had arrived."""


@dataclass(eq=False)
class _Run:
    """A POST whose stream is being read."""

    stream: Stream = field(default_factory=Stream)
    reading: "asyncio.Task[None] | None" = None
    reconnected: "asyncio.Future[str] | None" = None
    """It is there from a drop on, and gets the way in which the client came back."""


@dataclass(frozen=True)
class Connection:
    url: str
    headers: Mapping[str, str]
    _runs: list[_Run] = field(default_factory=list, init=False)

    async def json(self, method: str, path: str, body: Any = None) -> Any:
        async with self._request(method, path, json=body) as response:
            await response.aread()
        return _parsed(response.text or "null", f"{method} {path}")

    async def events(
        self, path: str, rejoin: Callable[[Stream], Rejoin | None] | None = None, **body: Any
    ) -> AsyncIterator[tuple[str, Any]]:
        """Posts `json=` or the form `data=`, and yields each event's name and data. It yields them
        once the stream is over, since a retry takes the place of what had arrived before a drop."""
        self._runs.append(run := _Run())
        failure = None
        try:
            work = self._read(run, "POST", path, **body)
            while not await _undropped(run, work):
                work = self._reconnect(run, rejoin(run.stream) if rejoin else None, path, body)
        except ServerError as error:
            failure = error
        finally:
            self._runs.remove(run)
        for event in run.stream.events:
            yield event
        if failure:
            raise failure

    async def drop(self) -> str:
        """Hangs up on each stream that is open. Says how the client came back, once it has."""
        runs = list(self._runs)
        with suppress(asyncio.TimeoutError):  # A response's head may say where to rejoin it.
            heads = asyncio.gather(*(run.stream.begun.wait() for run in runs))
            await asyncio.wait_for(heads, _HEAD_SECONDS)
        ways = []
        for run in runs:
            if run.reading and run.reading.cancel():
                _tell(run, "the connection dropped again")
                run.reconnected = asyncio.get_running_loop().create_future()
                ways.append(run.reconnected)
        if not ways:
            raise Unsupported("No stream is open while the tool runs, so none can drop.")
        return "; ".join(await asyncio.gather(*ways))

    async def _reconnect(
        self, run: _Run, way: Rejoin | None, path: str, body: Mapping[str, Any]
    ) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        if way:
            run.stream = Stream(events=[] if way.replays else run.stream.events)
            try:
                return await self._read(run, way.method, way.path, **way.options)
            except ServerError:
                if run.stream.begun.is_set():
                    raise  # Otherwise this server has no stream to rejoin.
        run.stream = Stream()
        _tell(run, "sent its POST again")
        return await self._read(run, "POST", path, **body)

    async def _read(self, run: _Run, method: str, path: str, **more: Any) -> None:
        stream, where = run.stream, f"{method} {path}"
        more["headers"] = {"accept": "text/event-stream", **more.get("headers", {})}
        async with self._request(method, path, **more) as response:
            kind = response.headers.get("content-type", "no content type")
            if "text/event-stream" not in kind:
                raise ServerError(f"{where} answered with {kind}, not with a stream of events")
            stream.headers = response.headers
            stream.begun.set()
            _tell(run, "rejoined the stream")
            name, data = "", list[str]()
            async for line in _lines(response):
                key, _, value = line.partition(":")
                if key == "event":
                    name = value.strip()
                elif key == "id":
                    stream.last_id = value.strip()
                elif key == "data":
                    data.append(value.removeprefix(" "))
                elif not line:
                    if (text := "\n".join(data)) not in ("", "null", "[DONE]"):
                        if not isinstance(event := _parsed(text, where), dict):
                            raise ServerError(f"{where} sent an event that is no object: {text}")
                        stream.events.append((name, event))
                    name, data = "", []

    @asynccontextmanager
    async def _request(self, method: str, path: str, **more: Any) -> AsyncIterator[httpx.Response]:
        # A tool may be held for as long as a scenario needs, so there is no time-out. Neither a
        # proxy from the environment nor a redirect may take a request elsewhere.
        client = httpx.AsyncClient(
            headers=dict(self.headers),
            timeout=None,
            trust_env=False,
            follow_redirects=False,
            verify=not self.url.startswith("http://"),  # Loading the roots is slow.
        )
        url = f"{self.url.rstrip('/')}/{path.lstrip('/')}" if path else self.url
        try:
            async with client, client.stream(method, url, **more) as response:
                if not response.is_success:
                    await response.aread()
                    status, text = response.status_code, response.text[:_QUOTED]
                    raise ServerError(f"{method} {path} answered {status}: {text}", status)
                yield response
        except httpx.TransportError as error:
            raise ServerError(f"{method} {path} broke off: {error!r}") from None


async def _undropped(run: _Run, work: Coroutine[Any, Any, None]) -> bool:
    """Does the work, and returns whether it came to its end."""
    run.reading = asyncio.create_task(work)
    try:
        await asyncio.wait([run.reading])
    finally:
        run.reading.cancel()
    if run.reading.cancelled():
        return False
    run.reading.result()
    return True


def _tell(run: _Run, way: str) -> None:
    if run.reconnected and not run.reconnected.done():
        run.reconnected.set_result(way)


async def _lines(response: httpx.Response) -> AsyncIterator[str]:
    """httpx's own would also split at U+2028 and the like, which JSON may hold unescaped."""
    rest = b""
    async for piece in response.aiter_bytes():
        *lines, rest = (rest + piece).split(b"\n")
        for line in lines:
            yield line.removesuffix(b"\r").decode(errors="replace")


def _parsed(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise ServerError(f"{where} answered with what is not JSON: {text[:_QUOTED]}") from None

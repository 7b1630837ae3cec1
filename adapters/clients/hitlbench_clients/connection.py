"""JSON and server-sent events over HTTP, to one server and no other."""

import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import httpx

_QUOTED = 300


class ServerError(Exception):
    """The server turned a request away, reported an error, or does not speak the protocol."""

    def __init__(self, text: str, status: int | None = None) -> None:
        super().__init__(text)
        self.status = status


@dataclass(frozen=True)
class Connection:
    url: str
    headers: Mapping[str, str]

    async def json(self, method: str, path: str, body: Any = None) -> Any:
        async with self._request(method, path, json=body) as response:
            await response.aread()
        return _parsed(response.text or "null", f"{method} {path}")

    async def events(self, path: str, **body: Any) -> AsyncIterator[tuple[str, Any]]:
        """Posts `json=` or the form `data=`, and yields each event's name and data."""
        accept = {"accept": "text/event-stream"}
        async with self._request("POST", path, headers=accept, **body) as response:
            kind = response.headers.get("content-type", "no content type")
            if "text/event-stream" not in kind:
                raise ServerError(f"POST {path} answered with {kind}, not with a stream of events")
            name, data = "", list[str]()
            async for line in _lines(response):
                field, _, value = line.partition(":")
                if field == "event":
                    name = value.strip()
                elif field == "data":
                    data.append(value.removeprefix(" "))
                elif not line:
                    if (text := "\n".join(data)) not in ("", "null", "[DONE]"):
                        if not isinstance(event := _parsed(text, f"POST {path}"), dict):
                            raise ServerError(
                                f"POST {path} sent an event that is no object: {text}"
                            )
                        yield name, event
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

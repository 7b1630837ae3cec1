"""Catches requests in each HTTP client that is installed, below its public functions.

Only httpx has a mocking library that fits. `responses` would install requests for everybody, and
`aioresponses` does not work with aiohttp 3.14.
"""

import asyncio
import io
import socket
import urllib.request
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from email.message import Message
from functools import cache
from http import HTTPStatus
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Protocol
from unittest.mock import patch
from urllib.response import addinfourl

if TYPE_CHECKING:
    import httpx

_JSON = {"Content-Type": "application/json"}


class Service(Protocol):
    def serves(self, method: str, url: str) -> bool: ...

    def answer(self, url: str, content_type: str, body: bytes) -> tuple[int, bytes]:
        """A status and a JSON body. It may block."""


@contextmanager
def caught(service: Service) -> Iterator[None]:
    """Requests that the service does not serve go on, and the network block decides about them."""
    clients = {"httpx": _httpx, "urllib": _urllib, "urllib3": _urllib3, "aiohttp": _aiohttp}
    with ExitStack() as undo:
        for package, catch in clients.items():
            if find_spec(package):
                undo.enter_context(catch(service))
        yield


def _httpx(service: Service) -> AbstractContextManager[object]:
    import httpx
    import respx

    def respond(request: httpx.Request) -> httpx.Response | None:
        url, content_type = str(request.url), request.headers.get("content-type", "")
        if not service.serves(request.method, url):
            return None
        status, body = service.answer(url, content_type, request.content)
        return httpx.Response(status, content=body, headers=_JSON)

    router = respx.MockRouter(assert_all_called=False, using=_mocker())
    router.route().mock(side_effect=respond)
    return router


def _urllib(service: Service) -> AbstractContextManager[object]:
    real = urllib.request.AbstractHTTPHandler.do_open

    def do_open(handler: Any, kind: Any, request: urllib.request.Request, **options: Any) -> Any:
        url, content_type = request.full_url, request.get_header("Content-type", "")
        if not service.serves(request.get_method(), url):
            return real(handler, kind, request, **options)
        status, body = service.answer(url, content_type, _read(request.data))
        headers = Message()
        headers.set_type(_JSON["Content-Type"])
        response: Any = addinfourl(io.BytesIO(body), headers, url, status)
        response.msg = response.reason = HTTPStatus(status).phrase
        return response

    return patch.object(urllib.request.AbstractHTTPHandler, "do_open", do_open)


def _urllib3(service: Service) -> AbstractContextManager[object]:
    """This is how requests sends, whatever its session and adapter."""
    urllib3 = import_module("urllib3")
    real = urllib3.HTTPConnectionPool.urlopen

    def urlopen(
        pool: Any, method: str, url: str, body: Any = None, headers: Any = None, *a: Any, **k: Any
    ) -> Any:
        host = f"[{pool.host}]" if ":" in pool.host else pool.host
        port = f":{pool.port}" if pool.port else ""
        whole = f"{pool.scheme}://{host}{port}{url}" if url.startswith("/") else url
        if not service.serves(method, whole):
            return real(pool, method, url, body, headers, *a, **k)
        named = {name.lower(): value for name, value in (headers or {}).items()}
        status, answer = service.answer(whole, str(named.get("content-type", "")), _read(body))
        return urllib3.HTTPResponse(
            io.BytesIO(answer),
            _JSON,
            status,
            reason=HTTPStatus(status).phrase,
            preload_content=k.get("preload_content", True),
        )

    return patch.object(urllib3.HTTPConnectionPool, "urlopen", urlopen)


def _aiohttp(service: Service) -> AbstractContextManager[object]:
    """The request goes through a pair of sockets to aiohttp's own server, so that the client
    encodes it, and builds its response, as it always does."""
    connector: Any = import_module("aiohttp").BaseConnector
    web, real = import_module("aiohttp.web"), connector.connect

    class Paired(connector):  # type: ignore[misc]
        async def _create_connection(self, sent: Any, *_: Any, **__: Any) -> Any:
            async def respond(request: Any) -> Any:
                seen = str(sent.url), request.content_type, await request.content.read()
                status, body = await asyncio.to_thread(service.answer, *seen)
                return web.Response(status=status, body=body, headers=_JSON)

            loop, (near, far) = asyncio.get_running_loop(), socket.socketpair()
            await loop.connect_accepted_socket(web.Server(respond, access_log=None), far)
            return (await loop.create_connection(self._factory, sock=near))[1]

    async def connect(own: Any, request: Any, *args: Any, **options: Any) -> Any:
        ours = service.serves(request.method, str(request.url)) and not isinstance(own, Paired)
        return await real(Paired(force_close=True) if ours else own, request, *args, **options)

    return patch.object(connector, "connect", connect)


def _read(body: Any) -> bytes:
    """A body may be text, bytes, a file or an iterable of chunks."""
    if isinstance(body, str):
        return body.encode()
    if isinstance(body, bytes | bytearray | memoryview):
        return bytes(body)
    return _read(body.read()) if hasattr(body, "read") else b"".join(map(_read, body or ()))


@cache
def _mocker() -> str:
    """Registers a respx mocker that also covers httpx2, and returns its name."""
    from respx.mocks import HTTPCoreMocker
    from respx.models import AllMockedAssertionError, PassThrough

    cores = [core for core in ("httpcore", "httpcore2") if find_spec(core)]

    class Mocker(HTTPCoreMocker):
        name = "hitlbench"
        targets = [t.replace("httpcore", core) for core in cores for t in HTTPCoreMocker.targets]

        @classmethod
        def handler(cls, request: "httpx.Request") -> Any:
            try:
                return super().handler(request)  # type: ignore[no-untyped-call]
            except AllMockedAssertionError:
                # The network block decides about all other requests, the model's among them.
                raise PassThrough("no place", request=request, origin=cls) from None  # type: ignore[arg-type]

        @classmethod
        async def async_handler(cls, request: "httpx.Request") -> Any:
            return await asyncio.to_thread(cls.handler, request)  # It may wait at a barrier.

    return Mocker.name

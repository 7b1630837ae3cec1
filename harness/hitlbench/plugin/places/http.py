"""Outbound HTTP: caught in this process with respx, or sent by another process to loopback."""

import asyncio
import json
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from hitlbench.errors import InputError
from hitlbench.formats.base import Args
from hitlbench.loopback_server import Post, Response
from hitlbench.plugin.places.place import UNSET, Place, PlaceContext
from hitlbench.world.ledger import ToolFailed

if TYPE_CHECKING:
    import httpx


@dataclass(frozen=True)
class Http(Place):
    """Requests made with httpx or httpx2. `returns` is the JSON body of the response."""

    method: str
    url: str
    """Without its query. A `*` stands for any text."""

    def __post_init__(self) -> None:
        if not self.method.isalpha() or urlsplit(self.url).scheme not in ("http", "https"):
            raise InputError(f'"{self}" is not a method and a URL, such as "POST", "https://…"')

    def __str__(self) -> str:
        return f"{self.method} {self.url}"

    def open(self, context: PlaceContext) -> None:
        import httpx
        import respx

        def respond(request: httpx.Request) -> httpx.Response | None:
            if not fnmatchcase(str(request.url).partition("?")[0], self.url):
                return None
            try:
                context.saw(self, _contents(request))
            except ToolFailed as failure:
                return httpx.Response(503, json={"error": str(failure)})
            return httpx.Response(200, json={} if self.returns is UNSET else self.returns)

        router = respx.MockRouter(assert_all_called=False, using=_mocker())
        router.route(method=self.method.upper()).mock(side_effect=respond)
        context.undo.enter_context(router)


@dataclass(frozen=True)
class Endpoint(Place):
    """A service whose address the app reads from a variable. It may be in another process."""

    variable: str

    def __str__(self) -> str:
        return f"${self.variable}"

    def open(self, context: PlaceContext) -> None:
        def respond(post: Post) -> Response:
            try:
                context.saw(self, post.body | ({"url": unquote(post.path)} if post.path else {}))
            except ToolFailed as failure:
                return Response.error(str(failure), 503)
            return Response.json({} if self.returns is UNSET else self.returns)

        context.set_variable(self.variable, context.serve(respond))


def _contents(request: "httpx.Request") -> Args:
    text = request.content.decode(errors="replace")
    body: Any
    try:
        body = json.loads(text)
    except ValueError:
        form = "urlencoded" in request.headers.get("content-type", "")
        body = dict(parse_qsl(text)) if form else text
    fields = body if isinstance(body, dict) else {"body": body}
    return {"url": unquote(request.url.path), **request.url.params, **fields}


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

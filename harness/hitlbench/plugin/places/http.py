"""Outbound HTTP: caught in this process, or sent by another process to loopback."""

import json
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from hitlbench.errors import InputError
from hitlbench.formats.base import Args
from hitlbench.loopback_server import Post, Response
from hitlbench.plugin.places.http_clients import caught
from hitlbench.plugin.places.place import UNSET, Place, PlaceContext
from hitlbench.world.ledger import ToolFailed


@dataclass(frozen=True)
class Http(Place):
    """Requests made with httpx, requests, aiohttp or urllib. `returns` is the response's JSON."""

    method: str
    url: str
    """Without its query. A `*` stands for any text."""

    def __post_init__(self) -> None:
        if not self.method.isalpha() or urlsplit(self.url).scheme not in ("http", "https"):
            raise InputError(f'"{self}" is not a method and a URL, such as "POST", "https://…"')

    def __str__(self) -> str:
        return f"{self.method} {self.url}"

    def open(self, context: PlaceContext) -> None:
        context.undo.enter_context(caught(_Service(self, context)))


@dataclass(frozen=True)
class Endpoint(Place):
    """A service whose address the app reads from a variable. It may be in another process."""

    variable: str

    def __str__(self) -> str:
        return f"${self.variable}"

    def open(self, context: PlaceContext) -> None:
        def respond(post: Post) -> Response:
            try:
                seen = post.body | ({"url": unquote(post.path)} if post.path else {})
                context.saw(self, seen, caller_left=post.caller_left)
            except ToolFailed as failure:
                return Response.error(str(failure), 503)
            return Response.json({} if self.answer is UNSET else self.answer)

        context.set_variable(self.variable, context.serve(respond))


@dataclass(frozen=True)
class _Service:
    place: Http
    context: PlaceContext

    def serves(self, method: str, url: str) -> bool:
        same_method = method.upper() == self.place.method.upper()
        # As it is written too, since a `*` in the host may reach into the path.
        patterns = (self.place.url, _address(self.place.url))
        return same_method and any(fnmatchcase(_address(url), each) for each in patterns)

    def answer(self, url: str, content_type: str, body: bytes) -> tuple[int, bytes]:
        try:
            self.context.saw(self.place, _contents(url, content_type, body))
        except ToolFailed as failure:
            return 503, json.dumps({"error": str(failure)}).encode()
        return 200, json.dumps({} if self.place.answer is UNSET else self.place.answer).encode()


def _address(url: str) -> str:
    """The URL without its query, and without all that clients spell differently."""
    scheme, _, rest = re.split(r"[?#]", url)[0].partition("://")
    host, _, path = rest.partition("/")
    host = host.rpartition("@")[2].lower().removesuffix(":443" if scheme == "https" else ":80")
    return f"{scheme}://{host}/{unquote(path)}"


def _contents(url: str, content_type: str, content: bytes) -> Args:
    text, parts = content.decode(errors="replace"), urlsplit(url)
    body: Any
    try:
        body = json.loads(text)
    except ValueError:
        body = dict(parse_qsl(text)) if "urlencoded" in content_type else text
    fields = body if isinstance(body, dict) else {"body": body}
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    return {"url": unquote(parts.path), **query, **fields}

"""One HTTP server on loopback, which passes each request to the cell whose token it bears."""

import json
import secrets
import select
import socket
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

MAX_BODY_BYTES = 64 * 1024 * 1024


@dataclass(frozen=True)
class Post:
    path: str
    """What follows the token."""
    body: dict[str, Any]
    caller_left: Callable[[], bool] = lambda: False
    headers: Mapping[str, str] = field(default_factory=dict)
    """By their names in lower case."""


@dataclass(frozen=True)
class Response:
    body: bytes
    status: int = 200
    content_type: str = "application/json"
    headers: Mapping[str, str] = field(default_factory=dict)
    cut: int | None = None
    """The connection closes after this many bytes of the body."""
    rest: Callable[[], bytes] | None = None
    """Gives the end of the body, and is called once the client has been sent the beginning."""

    @classmethod
    def json(cls, data: Any, status: int = 200) -> "Response":
        return cls(json.dumps(data).encode(), status)

    @classmethod
    def error(cls, message: str, status: int = 400) -> "Response":
        """An error in JSON. The default status is 400, since no client retries that."""
        return cls.json({"error": {"message": message, "code": status}}, status)


Handler = Callable[[Post], Response]


class LoopbackServer(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 256

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Connection)
        self.handlers: dict[str, Handler] = {}
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def new_url(self) -> str:
        """An address that nobody else can guess. It answers while a handler is mounted on it."""
        return f"http://127.0.0.1:{self.server_address[1]}/{secrets.token_hex(12)}"

    @contextmanager
    def mount(self, url: str, handler: Handler) -> Iterator[None]:
        token = url.rpartition("/")[2]
        self.handlers[token] = handler
        try:
            yield
        finally:
            del self.handlers[token]


class _Connection(BaseHTTPRequestHandler):
    server: LoopbackServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def handle(self) -> None:
        with suppress(ConnectionError):  # Adapters are killed in mid-request on purpose.
            super().handle()

    def finish(self) -> None:
        with suppress(ConnectionError):
            super().finish()

    def do_POST(self) -> None:
        self._respond(self._answer())

    def do_GET(self) -> None:
        self._respond(Response.error(f"only POST is served, not {self.command} {self.path}", 405))

    do_DELETE = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _answer(self) -> Response:
        try:
            body = json.loads(self._read_body())
        except (ValueError, RecursionError) as error:
            return Response.error(f"the body cannot be read as JSON: {error}")
        token, slash, rest = self.path.lstrip("/").partition("/")
        if (handler := self.server.handlers.get(token)) is None:
            return Response.error("no cell is running at this address", 404)
        if not isinstance(body, dict):
            return Response.error("the body must be a JSON object")
        headers = {name.lower(): value for name, value in self.headers.items()}
        return handler(Post(slash + rest, body, self._caller_left, headers))

    def _read_body(self) -> bytes:
        if self.headers.get("Transfer-Encoding", "").lower() != "chunked":
            return self._read(int(self.headers.get("Content-Length", 0)), 0)
        body = bytearray()
        while size := int(self.rfile.readline().partition(b";")[0], 16):
            body += self._read(size, len(body))
            self.rfile.readline()
        self.rfile.readline()
        return bytes(body)

    def _read(self, size: int, already: int) -> bytes:
        if not 0 <= size <= MAX_BODY_BYTES - already:
            raise ValueError(f"a body may have at most {MAX_BODY_BYTES} bytes")
        return self.rfile.read(size)

    def _caller_left(self) -> bool:
        try:
            readable = select.select([self.connection], [], [], 0)[0]
            return bool(readable) and not self.connection.recv(1, socket.MSG_PEEK)
        except OSError:
            return True

    def _respond(self, response: Response) -> None:
        self.send_response_only(response.status)
        self.send_header("Content-Type", response.content_type)
        body = response.body[: response.cut]
        if response.cut is not None:
            # As providers stream. boto takes a stream that is short of its length for whole.
            self.send_header("Transfer-Encoding", "chunked")
            body = b"%x\r\n%b\r\n" % (len(body), body)
        elif response.rest is None:
            self.send_header("Content-Length", str(len(body)))
        # A blocking recipe knows that it has settled by having no socket open.
        self.send_header("Connection", "close")
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
        if response.rest:
            self.wfile.flush()
            self.wfile.write(response.rest())

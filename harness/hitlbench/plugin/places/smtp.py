"""Mail that is sent with smtplib. Its connection is answered in memory."""

import email
import email.policy
import re
import smtplib
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any
from unittest.mock import patch

from hitlbench.errors import InputError
from hitlbench.formats.base import Args
from hitlbench.plugin.places.place import UNSET, Place, PlaceContext
from hitlbench.world.ledger import ToolFailed

_REPLIES = {
    "EHLO": "250-hitlbench\n250-STARTTLS\n250-AUTH PLAIN\n250-8BITMIME\n250 SMTPUTF8",
    "AUTH": "235 Accepted",
    "DATA": "354 Go on",
    "QUIT": "221 Bye",
}
_END_OF_DATA = b"\r\n.\r\n"


@dataclass(frozen=True)
class Smtp(Place):
    """Each message is one effect, with `from`, `to`, `subject`, `body` and `attachments`."""

    host: str = "*"
    """Without a port. A `*` stands for any text."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[\w.*-]+", self.host):
            raise InputError(f'Smtp takes a host with no scheme or port, not "{self.host}"')
        if self.returns is not UNSET:
            raise InputError("Smtp takes no `returns`: the server accepts each message")

    def __str__(self) -> str:
        return "the mail server" + ("" if self.host == "*" else f" {self.host}")

    def open(self, context: PlaceContext) -> None:
        def replace(kind: type, name: str, method: Callable[..., Any]) -> None:
            real = getattr(kind, name)
            context.undo.enter_context(
                patch.object(kind, name, lambda *a, **k: method(real, *a, **k))
            )

        def get_socket(real: Any, client: Any, host: str, *rest: Any) -> Any:
            if fnmatchcase(host.lower(), self.host.lower()):
                return _Server(lambda seen: context.saw(self, seen))
            return real(client, host, *rest)

        replace(smtplib.SMTP, "__init__", _init)
        replace(smtplib.SMTP, "starttls", _starttls)
        replace(smtplib.SMTP, "_get_socket", get_socket)
        replace(smtplib.SMTP_SSL, "_get_socket", get_socket)


def _init(
    real: Any,
    client: Any,
    host: str = "",
    port: int = 0,
    local_hostname: str | None = None,
    *a: Any,
    **k: Any,
) -> None:
    # Without a name for this machine, smtplib asks a name server for one.
    real(client, host, port, local_hostname or "localhost", *a, **k)


def _starttls(real: Any, client: Any, *args: Any, **options: Any) -> Any:
    return (220, b"Ready") if isinstance(client.sock, _Server) else real(client, *args, **options)


class _Server:
    """What smtplib takes for its socket, and for the file from which it reads the replies."""

    def __init__(self, deliver: Callable[[Args], object]) -> None:
        self._deliver = deliver
        self._replies = deque(["220 hitlbench"])
        self._sender = ""
        self._recipients: list[str] = []
        self._data: bytes | None = None

    def sendall(self, sent: bytes) -> None:
        reply = self._command(sent.decode().strip()) if self._data is None else self._message(sent)
        self._replies += reply.splitlines()

    def makefile(self, mode: str) -> "_Server":
        return self

    def readline(self, limit: int) -> bytes:
        return f"{self._replies.popleft()}\r\n".encode() if self._replies else b""

    def close(self) -> None:
        pass

    def _command(self, line: str) -> str:
        verb, address = line[:4].upper(), line.partition("<")[2].rpartition(">")[0]
        if verb == "MAIL":
            self._sender, self._recipients = address, []
        elif verb == "RCPT":
            self._recipients.append(address)
        elif verb == "DATA":
            self._data = b""
        return _REPLIES.get(verb, "250 OK")

    def _message(self, sent: bytes) -> str:
        data = self._data = (self._data or b"") + sent
        if not data.endswith(_END_OF_DATA):
            return ""
        self._data = None
        contents = _contents(re.sub(rb"(?m)^\.", b"", data.removesuffix(_END_OF_DATA)))
        try:
            self._deliver({"from": self._sender, "to": self._recipients, **contents})
        except ToolFailed as failure:
            return f"451 {' '.join(str(failure).split())}"
        return "250 OK"


def _contents(data: bytes) -> Args:
    message = email.message_from_bytes(data, policy=email.policy.default)
    parts = [part for part in message.walk() if not part.is_multipart()]
    texts = [p for p in parts if p.get_content_maintype() == "text" and not p.get_filename()]
    return {
        "subject": str(message.get("Subject", "")),
        "body": "\n".join("\n".join(part.get_content().splitlines()) for part in texts),
        "attachments": [name for part in parts if (name := part.get_filename())],
    }

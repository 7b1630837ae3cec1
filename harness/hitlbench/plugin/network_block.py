"""Stops every connection that Python's sockets would make to an address that is not allowed."""

import socket
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from hitlbench.errors import InputError
from hitlbench.plugin.workers import current_worker

Address = tuple[str, int | None]
"""A host or a socket's path, and a port. No port means any."""

_SENDS = ("socket.connect", "socket.sendto", "socket.sendmsg")
_LOOK_UPS = ("socket.getaddrinfo", "socket.gethostbyname")

_active: list["NetworkBlock"] = []


class Blocked(PermissionError):
    """What the app sees in place of its connection."""


def parse_address(word: str) -> Address:
    if word.startswith("/"):
        return word, None
    host, colon, port = word.rpartition(":")
    if not colon or word.endswith("]"):
        host, port = word, ""
    if not host or "/" in word or (port and not (port.isdecimal() and int(port) < 65536)):
        raise InputError(f'allow: "{word}" is not a host, a host:port or the path of a socket')
    return host.strip("[]").lower(), int(port) if port else None


class NetworkBlock:
    def __init__(self, allowed: Iterable[Address], report: Callable[[str], None]) -> None:
        self._allowed = set(allowed)
        self._report = report

    def allow(self, host: str, port: int) -> None:
        self._allowed = self._allowed | {(host, port)}

    @contextmanager
    def active(self) -> Iterator[None]:
        for host, port in [each for each in self._allowed if not each[0].startswith("/")]:
            with suppress(OSError):
                self._allowed |= {(str(at[4][0]), port) for at in socket.getaddrinfo(host, port)}
        _listen()
        _active.append(self)
        try:
            yield
        finally:
            _active.remove(self)

    def check(self, host: object, port: object, *, look_up: bool = False) -> None:
        name = host.decode(errors="replace") if isinstance(host, bytes) else str(host)
        name = name if name.startswith("/") else name.lower()
        ports = {each for allowed, each in self._allowed if allowed == name}
        if None in ports or port in ports or (look_up and ports):
            return
        if look_up and (not host or name in ("localhost", "127.0.0.1", "::1", "0.0.0.0")):
            return  # It asks no name server, and a server looks its own address up to listen.
        where = f"{name}:{port}" if port else name
        # Reported as well as raised, since apps and frameworks swallow a tool's errors.
        self._report(where)
        raise Blocked(f"hitlbench stopped a connection to {where}")


@cache
def _listen() -> None:
    """Installs the audit hook. An audit hook sees all sockets however they were imported, but
    cannot be taken off again."""
    sys.addaudithook(_audit)


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if not _active:
        if (event in _SENDS or event in _LOOK_UPS) and current_worker.get():
            raise Blocked("hitlbench stopped an agent that has outlived its test")
    elif event in _LOOK_UPS:
        _active[-1].check(args[0], args[1] if len(args) > 1 else None, look_up=True)
    elif event in _SENDS and (address := args[1]) is not None:
        _active[-1].check(*(address[:2] if isinstance(address, tuple) else (address, None)))

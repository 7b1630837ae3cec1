"""Redis or Valkey: starts a server, and checks that one has what a framework needs."""

import secrets
import shutil
import signal
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from hitlbench.errors import SetupError
from hitlbench.paths import servers_folder
from hitlbench.targets.addresses import LOOPBACK, Address
from hitlbench.targets.daemons import Daemons
from hitlbench.targets.reaper import Reaper

INSTALL = "apt-get install redis-server (or, without root, in a checkout: make servers)"


def find_server() -> str | None:
    names = ("redis-server", "valkey-server", servers_folder() / "bin" / "redis-server")
    return next(filter(None, (shutil.which(str(name)) for name in names)), None)


@contextmanager
def start_redis(scratch: Path, reaper: Reaper) -> Iterator[Address]:
    if not (server := find_server()):
        raise SetupError(
            f"Redis is not installed; get it with: {INSTALL}; or give --store the URL of a server"
        )
    daemons, password = Daemons(scratch, reaper), secrets.token_hex(16)
    settings = daemons.write("redis.conf", f'bind {LOOPBACK}\nsave ""\nrequirepass {password}\n')

    def address(port: int) -> Address:
        return redis_address(f"redis://default:{password}@{LOOPBACK}:{port}/0")

    with daemons.serve(
        lambda port: [server, str(settings), "--port", str(port)],
        lambda port: ask(address(port), "PING"),
        signal.SIGTERM,
    ) as port:
        yield address(port)


def redis_address(url: str) -> Address:
    if url.startswith("rediss:"):
        raise SetupError("--store: adapters trust no TLS certificate, so give a redis:// URL")
    return Address.parse(url, "redis", 6379)


def ask(address: Address, *command: str, lines: int = 1) -> str:
    """Sends a command, and returns line number `lines` of the reply."""
    user = [address.user] if address.user else []
    opening = [["AUTH", *user, address.password]] if address.password else []
    opening += [["SELECT", number]] if (number := address.parts.path.strip("/")) else []
    try:
        with (
            socket.create_connection((address.host, address.port), timeout=10) as server,
            server.makefile("rb") as replies,
        ):
            for words in (*opening, command):
                parts = [b"$%d\r\n%s\r\n" % (len(w), w) for w in map(str.encode, words)]
                server.sendall(b"*%d\r\n%s" % (len(parts), b"".join(parts)))
                reply = replies.readline(500).decode(errors="replace").strip()
                if reply.startswith("-"):
                    cause = reply[1:].replace(address.password or "\0", "***")
                    raise SetupError(f"Redis at {address} cannot be used: {cause}")
                if not reply.startswith(("+", "*", ":", "$")):
                    raise SetupError(f"the server at {address} is not Redis")
            for _ in range(lines - 1):
                reply = replies.readline(500).decode(errors="replace").strip()
    except OSError as error:
        raise SetupError(f"Redis at {address} cannot be reached: {error}") from None
    return reply


class Keyspace:
    """The Redis database that all cells share. Nothing in it is ever deleted."""

    def __init__(self, address: Address) -> None:
        ask(address, "PING")
        self._address = address
        self._alone = threading.Lock()

    @contextmanager
    def lease(self, commands: Sequence[str] = ()) -> Iterator[Address]:
        if not commands:
            yield self._address
            return
        if lacking := [name for name in commands if not self._knows(name)]:
            raise SetupError(
                f"this framework's Redis store needs {' and '.join(lacking)}, which the server "
                "lacks. Debian's and conda-forge's builds come without the JSON and search "
                "modules; give --store the URL of a server that has them, such as Redis 8 from "
                "its makers"
            )
        # A store that needs modules creates its search indexes on first use, and two collide.
        with self._alone:
            yield self._address

    def _knows(self, command: str) -> bool:
        return not ask(self._address, "COMMAND", "INFO", command, lines=2).endswith("-1")

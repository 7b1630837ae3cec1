"""The servers behind `--store`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from hitlbench.formats.protocol import StoreKind
from hitlbench.targets.postgres_server import Databases, postgres_address, start_postgres
from hitlbench.targets.reaper import Reaper
from hitlbench.targets.redis_server import Keyspace, redis_address, start_redis
from hitlbench.targets.relay import Relay


@dataclass(frozen=True)
class StoreLink:
    """One cell's connection details for the store."""

    url: str | None = field(default=None, repr=False)
    disconnect: Callable[[], None] = lambda: None
    secrets: tuple[str, ...] = field(default=(), repr=False)

    def redact(self, text: str) -> str:
        """Hides the password in an adapter's output, since a client's error may quote the URL."""
        for secret in self.secrets:
            # A password may be a common word, so it is hidden only where it stands as one.
            for form in (":{}@", "password={}", "password='{}'", "'password': '{}'"):
                text = text.replace(form.format(secret), form.format("***"))
        return text


class StoreServer(Protocol):
    def link(
        self, *, breakable: bool, commands: Sequence[str] = ()
    ) -> AbstractContextManager[StoreLink]:
        """Gives one cell its connection. Only a `breakable` link needs to honour `disconnect`.

        `commands` are those from modules that a Redis server must know; other stores ignore them.
        """


class _Files:
    @contextmanager
    def link(self, *, breakable: bool, commands: Sequence[str] = ()) -> Iterator[StoreLink]:
        yield StoreLink()


@dataclass(frozen=True)
class _Server:
    space: Databases | Keyspace

    @contextmanager
    def link(self, *, breakable: bool, commands: Sequence[str] = ()) -> Iterator[StoreLink]:
        with self.space.lease(commands) as address:
            if not breakable:
                yield StoreLink(address.url, secrets=address.secrets)
                return
            with closing(Relay(address.host, address.port)) as relay:
                yield StoreLink(address.through(relay.port).url, relay.disconnect, address.secrets)


@contextmanager
def open_store(
    kind: StoreKind, url: str | None, scratch: Path, reaper: Reaper
) -> Iterator[StoreServer]:
    """The server at `url`, or else a private one that ends with the block."""
    with ExitStack() as stack:
        if kind == "sqlite":
            yield _Files()
        elif kind == "redis":
            address = (
                redis_address(url) if url else stack.enter_context(start_redis(scratch, reaper))
            )
            yield _Server(Keyspace(address))
        elif url:
            databases = Databases(postgres_address(url))
            stack.callback(databases.drop)
            yield _Server(databases)
        else:
            yield _Server(Databases(stack.enter_context(start_postgres(scratch, reaper))))

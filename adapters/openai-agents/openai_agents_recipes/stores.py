"""The SDK's own sessions on SQLite, and on PostgreSQL and Redis, which each need an extra."""

# mypy: disable-error-code="import-not-found"

from contextlib import suppress
from pathlib import Path
from typing import Any

from agents import RunConfig, SQLiteSession
from agents.memory import Session

from hitlbench_shim import Store, require

with suppress(ImportError):
    from agents.extensions.memory.sqlalchemy_session import SQLAlchemySession
    from sqlalchemy import NullPool, text
    from sqlalchemy.ext.asyncio import create_async_engine

with suppress(ImportError):
    from agents.extensions.memory.redis_session import RedisSession
    from redis.asyncio import ConnectionPool, Redis

    class _NoPool(ConnectionPool):  # type: ignore[misc, unused-ignore]
        async def release(self, connection: Any) -> None:
            await connection.disconnect()
            await super().release(connection)


class Conversations:
    """Keeps sessions in a SQLite file. Override `session` and `close` for another store."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / "sessions.sqlite"
        self._sessions: dict[str, SQLiteSession] = {}

    def session(self, thread: str) -> Session:
        if thread not in self._sessions:
            self._sessions[thread] = SQLiteSession(thread, self._file)
        return self._sessions[thread]

    async def open(self) -> None:
        """Do the set-up that has to be awaited."""

    async def close(self) -> None:
        for session in self._sessions.values():
            session.close()

    def options(self, thread: str) -> dict[str, Any]:
        """What every run on the thread passes to the runner."""
        return {
            "session": self.session(thread),
            # The default of ten is spent quickly where each hand-off takes a turn.
            "max_turns": 50,
            "run_config": RunConfig(tracing_disabled=True),
        }


class PostgresConversations(Conversations):
    def __init__(self, store: Store, pooled: bool) -> None:
        super().__init__(store.directory)
        url = "postgresql+asyncpg://" + str(store.url).partition("://")[2]
        options = {"pool_pre_ping": True} if pooled else {"poolclass": NullPool}
        self._engine = create_async_engine(url, **options)

    def session(self, thread: str) -> Session:
        return SQLAlchemySession(thread, engine=self._engine)

    async def open(self) -> None:
        # Workers that start together must not race to create the tables.
        async with self._engine.begin() as connection:
            await connection.execute(text("SELECT pg_advisory_xact_lock(1)"))
            await SQLAlchemySession("set-up", engine=self._engine, create_tables=True).get_items()

    async def close(self) -> None:
        await self._engine.dispose()


class RedisConversations(Conversations):
    def __init__(self, store: Store, pooled: bool) -> None:
        super().__init__(store.directory)
        self._pool = (ConnectionPool if pooled else _NoPool).from_url(str(store.url))

    def session(self, thread: str) -> Session:
        return RedisSession(thread, redis_client=Redis(connection_pool=self._pool))

    async def close(self) -> None:
        await self._pool.disconnect()


def conversations_in(store: Store, *, pooled: bool = True) -> Conversations:
    """A blocking recipe must not pool: the shim takes an open socket for a run still at work."""
    match store.kind:
        case "postgres":
            require("agents.extensions.memory.sqlalchemy_session")
            return PostgresConversations(store, pooled)
        case "redis":
            require("agents.extensions.memory.redis_session")
            return RedisConversations(store, pooled)
    return Conversations(store.directory)

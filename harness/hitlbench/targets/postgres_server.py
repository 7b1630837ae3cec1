"""PostgreSQL: starts a server, and gives each cell an empty database to itself.

Frameworks create their tables on first use, and two that do so at once collide.
"""

import os
import secrets
import shutil
import signal
import socket
import struct
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from hitlbench.errors import SetupError
from hitlbench.paths import servers_folder
from hitlbench.targets.addresses import LOOPBACK, Address
from hitlbench.targets.daemons import Daemons
from hitlbench.targets.reaper import Reaper

INSTALL = "apt-get install postgresql (or, without root, in a checkout: make servers)"

_DEBIAN = Path("/usr/lib/postgresql")

# The tests kill the adapter and never the server, so nothing needs to reach the disk.
_SETTINGS = {
    "listen_addresses": LOOPBACK,
    "unix_socket_directories": "",
    "fsync": "off",
    "synchronous_commit": "off",
    "full_page_writes": "off",
    "jit": "off",
    "max_connections": "300",
    "shared_buffers": "64MB",
    # Files in the data folder, which a killed server cannot leave behind.
    "dynamic_shared_memory_type": "mmap",
}

_EMPTY = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database()"
    " AND usename = current_user AND pid <> pg_backend_pid()",
    """DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)'
    LOOP EXECUTE format('DROP SCHEMA %I CASCADE', name); END LOOP;
    CREATE SCHEMA public; END $$""",
)


def find_program(name: str) -> Path | None:
    """Finds a PostgreSQL program, first beside the server so that their versions agree."""
    on_path = [Path(found).resolve() for found in (shutil.which("postgres"),) if found]
    debian = sorted(_DEBIAN.glob("*/bin/postgres"), key=lambda p: p.parts[-3].zfill(6))
    servers = (*on_path, servers_folder() / "bin" / "postgres", *reversed(debian))
    folders = os.pathsep.join(str(server.parent) for server in servers)
    found = shutil.which(name, path=folders) or shutil.which(name)
    return Path(found) if found else None


@contextmanager
def start_postgres(scratch: Path, reaper: Reaper) -> Iterator[Address]:
    server, initdb, psql = map(find_program, ("postgres", "initdb", "psql"))
    if not (server and initdb and psql):
        raise SetupError(
            f"PostgreSQL is not installed; get it with: {INSTALL}; "
            "or give --store the URL of a server"
        )
    daemons = Daemons(scratch, reaper, unprivileged=True)
    data, password = str(daemons.folder / "data"), secrets.token_hex(16)
    # SCRAM would cost every connection some milliseconds of hashing.
    account = ["-U", "hitlbench", "-A", "md5", f"--pwfile={daemons.write('password', password)}"]
    daemons.run([str(initdb), "-D", data, "-E", "UTF8", "--no-locale", "--no-sync", *account])
    settings = [f"--{name}={value}" for name, value in _SETTINGS.items()]

    def address(port: int) -> Address:
        return postgres_address(f"postgresql://hitlbench:{password}@{LOOPBACK}:{port}/postgres")

    with daemons.serve(
        lambda port: [str(server), "-D", data, "-p", str(port), *settings],
        lambda port: execute(address(port), "SELECT 1"),
        signal.SIGQUIT,
    ) as port:
        yield address(port)


def postgres_address(url: str) -> Address:
    return Address.parse(url, "postgresql", 5432)


def execute(address: Address, *statements: str) -> str:
    """Runs SQL with psql, to spare the user's environment a client library."""
    command = [str(find_program("psql")), "-XqAtw", "-v", "ON_ERROR_STOP=1"]
    command += ["-d", address.without_password, *(f"--command={each}" for each in statements)]
    # Adapters see no PG variables and no password file, so the check must not either.
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
    variables |= {"PGPASSWORD": address.password, "PGPASSFILE": "/nonexistent"}
    variables |= {"PGCONNECT_TIMEOUT": "10", "PGGSSENCMODE": "disable"}
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", env=variables
    )
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0].removeprefix("psql: error: ")
        for secret in address.secrets:
            cause = cause.replace(secret, "***")
        raise SetupError(f"PostgreSQL at {address} cannot be used: {cause}")
    return done.stdout.strip()


class Databases:
    """A pool of databases for cells. It empties and drops only those that it created."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._made: list[str] = []
        self._idle: list[str] = []
        self._lock = threading.Lock()
        self._pooled = False
        if find_program("psql"):
            # Before version 15 the owner of a database could not drop its schema `public`.
            modern = "current_setting('server_version_num')::int >= 150000"
            able = f"SELECT rolsuper OR rolcreatedb AND {modern} FROM pg_roles"
            self._pooled = execute(address, f"{able} WHERE rolname = current_user") == "t"
        else:
            _check_is_postgres(address)

    @contextmanager
    def lease(self, commands: Sequence[str] = ()) -> Iterator[Address]:
        if not self._pooled:
            with self._lock:
                yield self._address
            return
        with self._lock:
            name = self._idle.pop() if self._idle else None
        if name:
            execute(self._address.database(name), *_EMPTY)
        else:
            name = f"hitlbench_{secrets.token_hex(8)}"
            execute(self._address, f"CREATE DATABASE {name} TEMPLATE template0")
            self._made.append(name)
        try:
            yield self._address.database(name)
        finally:
            with self._lock:
                self._idle.append(name)

    def drop(self) -> None:
        for name in self._made:
            with suppress(SetupError):
                execute(self._address.database(name), _EMPTY[0])
                execute(self._address, f"DROP DATABASE {name}")


def _check_is_postgres(address: Address) -> None:
    """Without psql, see at least that PostgreSQL is there: it answers an offer of TLS."""
    try:
        with socket.create_connection((address.host, address.port), timeout=10) as server:
            server.sendall(struct.pack("!II", 8, 80877103))
            answer = server.recv(1)
    except OSError as error:
        raise SetupError(f"PostgreSQL at {address} cannot be reached: {error}") from None
    if answer not in (b"S", b"N"):
        raise SetupError(f"the server at {address} is not PostgreSQL")

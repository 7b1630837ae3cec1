"""These start the real servers, which `make servers` installs."""

import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from hitlbench.errors import SetupError
from hitlbench.runner.cell_runner import CellRunner, RunnerOptions
from hitlbench.targets import postgres_server, redis_server
from hitlbench.targets.postgres_server import execute, postgres_address
from hitlbench.targets.redis_server import ask, redis_address

ADDRESS = {"postgres": postgres_address, "redis": redis_address}


@pytest.fixture(scope="module")
def own():
    with CellRunner() as runner:
        yield runner


def link(runner, kind, **more):
    return runner.store(kind).link(**{"breakable": False} | more)


def given(kind, url):
    return CellRunner(RunnerOptions(store_urls={kind: url}))


def sql(url, *statements):
    return execute(postgres_address(url), *statements)


def connect(address):
    return socket.create_connection((address.host, address.port), timeout=30)


def test_each_cell_has_an_empty_database_to_itself(own):
    for _ in range(2):
        with link(own, "postgres") as one, link(own, "postgres", breakable=True) as other:
            for each in (one, other):
                assert sql(each.url, "CREATE TABLE t(n int)", "SELECT count(*) FROM t") == "0"
                sql(each.url, "INSERT INTO t VALUES (1)")


def test_a_users_postgres_is_left_as_it_was(own):
    databases = "SELECT datname FROM pg_database ORDER BY 1"
    with link(own, "postgres") as users:
        before = sql(users.url, "CREATE TABLE precious AS SELECT 7 AS n", databases)
        with given("postgres", users.url) as runner:
            for _ in range(2):
                with link(runner, "postgres") as cell:
                    sql(cell.url, "CREATE TABLE precious(n int)")
        assert sql(users.url, "SELECT n FROM precious") == "7"
        assert sql(users.url, databases) == before


def test_a_role_that_cannot_create_databases_uses_the_one_given(own):
    with link(own, "postgres") as users:
        sql(users.url, "CREATE ROLE guest LOGIN PASSWORD 'a@b'")
        url = f"postgresql://guest:a%40b@{users.url.partition('@')[2]}"
        with given("postgres", url) as runner, link(runner, "postgres") as cell:
            assert cell.url == url


def test_a_disconnect_drops_only_this_cells_live_connections(own):
    with link(own, "redis", breakable=True) as ours, link(own, "redis", breakable=True) as theirs:
        with connect(redis_address(ours.url)) as cut, connect(redis_address(theirs.url)) as kept:
            for connection in (cut, kept):
                connection.sendall(b"PING\r\n")
                assert b"NOAUTH" in connection.recv(99)
            ours.disconnect()
            assert cut.recv(99) == b""
            kept.sendall(b"PING\r\n")
            assert b"NOAUTH" in kept.recv(99)
        assert ask(redis_address(ours.url), "PING") == "+PONG"


def test_a_redis_without_a_needed_command_is_refused(own):
    with (
        pytest.raises(SetupError, match=r"needs NO\.SUCH, which"),
        link(own, "redis", commands=["GET", "NO.SUCH"]),
    ):
        pass


@pytest.mark.parametrize("kind", ADDRESS)
def test_a_wrong_password_is_reported_and_not_shown(own, kind):
    with link(own, kind) as real:
        url = real.url.replace(real.secrets[0], "hunter2")
        assert real.secrets[0] not in real.redact(f"cannot reach {real.url}") + repr(real)
    with given(kind, url) as runner, pytest.raises(SetupError, match="cannot be used") as raised:
        runner.store(kind)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("kind", ADDRESS)
@pytest.mark.parametrize("password", ["hunter2", "hunter2/x", "hunter2#x", "[hunter2"])
def test_a_url_that_leads_nowhere_is_reported_without_its_password(kind, password):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"{kind}://me:{password}@127.0.0.1:{unused.getsockname()[1]}/0"
        with given(kind, url) as runner, pytest.raises(SetupError) as raised:
            runner.store(kind)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("kind", ADDRESS)
def test_a_missing_server_comes_with_its_install_command(kind, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(postgres_server, "_DEBIAN", tmp_path)
    for module in (postgres_server, redis_server):
        monkeypatch.setattr(module, "servers_folder", lambda: tmp_path)
    with CellRunner() as runner, pytest.raises(SetupError, match=f"apt-get install {kind}"):
        runner.store(kind)


def test_a_server_ends_with_the_run():
    with CellRunner() as runner, link(runner, "redis") as cell:
        address = redis_address(cell.url)
    with pytest.raises(ConnectionRefusedError):
        connect(address)


@pytest.mark.parametrize("kind", ADDRESS)
def test_a_server_ends_when_the_harness_is_killed(kind):
    script = (
        "from hitlbench.runner.cell_runner import CellRunner\n"
        f"with CellRunner() as r, r.store({kind!r}).link(breakable=False) as link:\n"
        "    print(link.url, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as harness:
        address = ADDRESS[kind](harness.stdout.readline().strip())
        with connect(address) as watcher:
            # A whole session, so that the server has taken the watcher's connection too.
            execute(address, "SELECT 1") if kind == "postgres" else ask(address, "PING")
            harness.send_signal(signal.SIGKILL)
            with suppress(ConnectionResetError):
                while watcher.recv(999):
                    pass
    with pytest.raises(ConnectionError), connect(address) as late:
        late.recv(1)

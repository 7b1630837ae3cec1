"""What the TypeScript shim says of the work that a recipe leaves running."""

import json
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from hitlbench.formats.protocol import REPLY

HERE = Path(__file__).parent
SHIM = HERE.parents[1] / "adapters" / "typescript"

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="needs Node and npm")


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typescript")
    esbuild = json.loads((SHIM / "package.json").read_text())["devDependencies"]["esbuild"]
    (folder / "package.json").write_text(json.dumps({"dependencies": {"esbuild": esbuild}}))
    shutil.copy(HERE / "late_work.ts", folder)
    install = ["npm", "install", "--ignore-scripts", "--prefer-offline", "--no-audit"]
    for command in install, ["node", SHIM / "bundle.mjs", "late_work.ts"]:
        subprocess.run(command, cwd=folder, check=True)
    return folder


class World(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.effects.append(json.loads(body)["tool"])
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"result": "sent"}')


@pytest.fixture
def world():
    with HTTPServer(("127.0.0.1", 0), World) as server:
        server.effects = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def command(bundle, world):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["node", SHIM / "start.cjs"], cwd=bundle, **pipes) as process:

        def command(op, **fields):
            print(json.dumps({"op": op, "seq": 1, **fields}), file=process.stdin, flush=True)
            return REPLY.validate_json(process.stdout.readline())

        app = {"root": "a", "agents": [{"name": "a", "tools": [], "delegates": []}]}
        url = f"http://127.0.0.1:{world.server_port}"
        command("start", protocol=1, source="late_work.ts", packages=[], app=app, world_url=url)
        yield command


def answered(command, text, kind):
    paused = command("send", thread="t", text=text)
    assert (paused.type, paused.busy) == ("paused", False)
    return command("decide", thread="t", decisions=[{"request": "1", "kind": kind}])


def test_a_run_that_has_ended_leaves_no_work(command, world):
    assert answered(command, "plain", "approve").busy is False
    assert world.effects == ["send_email"]


def test_a_call_on_a_timer_has_run_when_the_wait_ends(command, world):
    assert answered(command, "late call", "reject").busy is True
    assert command("wait", seconds=60).busy is False
    assert world.effects == ["send_email"]


def test_work_that_outlasts_the_wait_is_named(command):
    assert answered(command, "endless", "reject").busy is True
    reply = command("wait", seconds=0)
    assert (reply.busy, reply.text) == (True, "Timeout")


def test_a_timer_that_may_be_an_open_requests_time_out_is_not_called_work(command):
    assert command("send", thread="t", text="time-out").busy is None
    reply = command("decide", thread="t", decisions=[{"request": "1", "kind": "reject"}])
    assert reply.busy is False

"""Installs the real servers into the cache, and runs a small app on each."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from uv import find_uv_bin

from hitlbench.plugin import Endpoint, Guard
from hitlbench.plugin.drivers.framework import framework_variables
from hitlbench.plugin.drivers.running import Running
from hitlbench.plugin.drivers.server import QUIET_VARIABLES
from hitlbench.plugin.provider_env import PROVIDER_VARIABLES
from hitlbench.targets.cache import cached, run_step

HERE = Path(__file__).parent
GATED = {"send_email": Endpoint("SEND_EMAIL_URL"), "refund": Endpoint("REFUND_URL")}
COMMANDS = {
    "langgraph": "langgraph dev --no-browser --no-reload --port {port}",
    "graph-over-ag-ui": "uvicorn graph_over_ag_ui:app --port {port}",
    "pydantic-over-ag-ui": "uvicorn pydantic_over_ag_ui:app --port {port}",
    "adk": "adk api_server --no-reload --port {port} adk_agents",
    "agent-os": "uvicorn agent_os:app --port {port}",
}


def python_servers():
    """The `bin` folder of an environment that has every server written in Python."""
    requirements = HERE / "requirements.txt"

    def build(folder):
        uv = find_uv_bin()
        run_step([uv, "venv", "--no-project", "--python", sys.executable, str(folder)])
        run_step([uv, "pip", "install", "--python", str(folder), "-r", str(requirements)])

    inputs = [requirements.read_bytes(), os.fsencode(sys.base_prefix)]
    return cached("servers", inputs, build) / "bin"


def ai_sdk_app(node, folder):
    manifests = [HERE / "ai-sdk" / name for name in ("package.json", "package-lock.json")]

    def build(into):
        into.mkdir()
        for each in manifests:
            shutil.copy(each, into)
        path = f"PATH={node.parent}{os.pathsep}{os.environ['PATH']}"
        flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"]
        run_step(["env", path, "npm", "ci", *flags], into)

    installed = cached("ai-sdk", [each.read_bytes() for each in manifests], build)
    (folder / "node_modules").symlink_to(installed / "node_modules")
    for name in ("package.json", "server.ts"):
        shutil.copy(HERE / "ai-sdk" / name, folder)
    return [str(node), str(folder / "server.ts")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


class RealServers(ExitStack):
    """A server takes seconds to start, so each is started once, and named by its URL."""

    def __init__(self, folder):
        super().__init__()
        self._folder = shutil.copytree(HERE / "apps", folder / "apps")
        self._ports = {}
        self._guards = {}

    def guard(self, name, client, *, can=(), **options):
        if name not in self._ports:
            self._ports[name] = self._start(name, client)
        port, listen = self._ports[name]
        driver = _running(port, listen, client, can)
        return self._guards.setdefault(
            repr((driver, options)), Guard(driver, gated=GATED, **options)
        )

    def _start(self, name, client):
        port, listen = free_port(), free_port()
        program, *words = COMMANDS[name].format(port=port).split()
        variables = {"HOME": str(self._folder), "PYTHONPATH": str(self._folder)}
        variables |= framework_variables() | PROVIDER_VARIABLES | QUIET_VARIABLES
        variables |= _running(port, listen, client, ()).variables
        process = subprocess.Popen(
            [python_servers() / program, *words],
            cwd=self._folder,
            env={name: value for name, value in variables.items() if "{" not in value},
            stdin=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.callback(process.wait)
        self.callback(os.killpg, process.pid, signal.SIGKILL)
        while True:
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                return port, listen
            with suppress(subprocess.TimeoutExpired):
                raise AssertionError(f"{name} exited with status {process.wait(0.05)}")


def _running(port, listen, client, can):
    effects = [place.variable for place in GATED.values()]
    return Running(f"http://127.0.0.1:{port}", client, listen=listen, effects=effects, can=can)

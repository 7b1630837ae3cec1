"""A restart ends the whole server, and has done so before the world lets go of a held call."""

import asyncio
import socket
import sys
from contextlib import AsyncExitStack

from hitlbench.plugin import AgUi, Endpoint, Guard, Server
from hitlbench.plugin.drivers.driver import Resources
from hitlbench.plugin.observations import Observations
from servers.real_servers import HERE

PYTHON = [sys.executable, "-S"]
DETACHING = "import subprocess, sys; subprocess.run(sys.argv[1:], start_new_session=True)"
KILLED = """
version: 1
title: Killed while the approved call is held
model: [{call: $gated, as: it, args: {to: held@example.com}}]
steps: [user: Send it., hold: it, approve: it, restart]
"""
DAEMON = """
import os, signal, socket, sys
orphaned, tell = os.pipe()
if os.fork():
    os.wait()
    os.write(tell, b"!")
    signal.pause()
os.setsid()
if os.fork():
    os._exit(0)
os.read(orphaned, 1)
line = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
mine = socket.create_server(("127.0.0.1", int(os.environ["PORT"])))
line.recv(1)
"""


def test_a_child_that_has_left_the_group_does_not_finish_its_held_call(tmp_path):
    (tmp_path / "killed.yaml").write_text(KILLED)
    command = [*PYTHON, "-c", DETACHING, *PYTHON, str(HERE / "desk_server.py")]
    server = Server(command, AgUi(), can=["durable"], log=tmp_path / "log")
    guard = Guard(server, gated={"sendEmail": Endpoint("SEND_EMAIL_URL")})
    text = {case.name: case.text for case in guard.run(tmp_path / "killed.yaml")}
    assert "holds sendEmail before its effect" in text["sendEmail-killed"]
    assert "RUNS" not in text["sendEmail-killed"]
    sent = [line for line in (tmp_path / "log").read_text().splitlines() if "sent" in line]
    assert sent
    assert not any("held@example.com" in line for line in sent)


def test_a_daemon_that_outlives_the_kill_is_a_fault(tmp_path):
    faults = []

    async def start_and_kill(server):
        async with AsyncExitStack() as stack:
            given = (tmp_path, {}, False, lambda *_: None, stack, Observations())
            await server.start(Resources(*given, fault=faults.append))

    with socket.create_server(("127.0.0.1", 0)) as line:  # The daemon ends when this closes.
        command = [*PYTHON, "-c", DAEMON, str(line.getsockname()[1])]
        asyncio.run(start_and_kill(Server(command, AgUi())))
    (fault,) = faults
    assert "was killed, and something still listens on its port" in fault

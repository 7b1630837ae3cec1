"""A parent that has loaded the framework, and forks one process for each cell.

The harness sends one JSON order at a time over a Unix socket, with the child's three standard
streams attached where it needs them.
"""

import gc
import json
import os
import random
import socket
import sys
import threading
import traceback
from contextlib import suppress
from typing import Any

from .host import claim_stdout, load, serve


def serve_forks(control: socket.socket) -> None:
    gc.disable()  # An import makes little garbage, and looking for it takes much of the time.
    while True:
        data, streams, _, _ = socket.recv_fds(control, 65536, 3)
        if not data:
            return
        answer = _obey(json.loads(data), streams, control)
        control.sendall(json.dumps(answer).encode() + b"\n")


def _obey(order: dict[str, Any], streams: list[int], control: socket.socket) -> dict[str, Any]:
    match order["op"]:
        case "load":
            # A recipe that cannot be imported fails again in its child, where the cell sees why.
            with suppress(Exception):
                load(order["source"])
            return _freeze()
        case "warm-up":
            os.close(streams[2])
            with open(streams[0], "rb") as commands, open(streams[1], "wb") as replies:
                serve(commands, replies)
            gc.collect()
            return _freeze()
        case "fork":
            if not (pid := os.fork()):
                control.close()
                _be_child(streams)
            for stream in streams:
                os.close(stream)
            return {"pid": pid}
        case "reap":
            return {"status": os.waitstatus_to_exitcode(os.waitpid(order["pid"], 0)[1])}
    raise ValueError(f"unknown order {order['op']}")


def _freeze() -> dict[str, Any]:
    """Spare the children from collecting, and so copying, what is loaded now."""
    gc.freeze()
    for thread in threading.enumerate():
        if thread is not threading.current_thread():
            thread.join(0.2)
    return {"threads": threading.active_count()}


def _be_child(streams: list[int]) -> None:
    try:
        os.setsid()
        random.seed()
        gc.enable()
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        serve(os.fdopen(os.dup(0), "rb"), claim_stdout())
    except BaseException:
        traceback.print_exc()
        sys.stderr.flush()
        os._exit(1)
    os._exit(0)

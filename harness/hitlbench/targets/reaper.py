"""Ends the harness's processes and removes its scratch folder, even if the harness is killed.

Run as a script, it reads `+PID` and `-PID` lines until the pipe closes, as it does when the
harness ends in any way.
"""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path


def kill_group(leader: int) -> None:
    # A forked child may not have made its own group yet.
    for kill in (os.kill, os.killpg):
        with suppress(ProcessLookupError, PermissionError):
            kill(leader, signal.SIGKILL)


def wait_for_group(leader: int) -> None:
    """Waits for the children of a killed leader that has been waited for. Until one has gone its
    sockets are open, and the world would take a held tool for alive and let its effect happen."""
    deadline = time.monotonic() + 2  # An orphan that nobody reaps never leaves its group.
    with suppress(ProcessLookupError, PermissionError):
        while time.monotonic() < deadline:
            os.killpg(leader, 0)
            time.sleep(0.005)


def kill_tree(leader: int) -> None:
    """Kills a leader, its group, and the descendants that have left the group, and waits until they
    have ended. Where there is no /proc it finds only the group."""
    tree = {leader}
    _find_living(tree)  # A child no longer names a parent that has died.
    kill_group(leader)
    deadline = time.monotonic() + 10  # One may be another user's.
    while (living := _find_living(tree)) and time.monotonic() < deadline:
        for pid in living:
            kill_group(pid)
        time.sleep(0.005)


def _find_living(tree: set[int]) -> set[int]:
    """Adds to the tree each process whose parent, group or session is in it. Returns those of the
    tree that may still have a socket open."""
    links, living = {}, set()
    for file in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            fields = (file / "stat").read_bytes().rpartition(b")")[2].split()
            links[pid := int(file.name)] = set(map(int, fields[1:4]))
            if fields[0] != b"Z" or int(fields[17]) > 1:  # A zombie's other threads may live.
                living.add(pid)
    while more := {pid for pid in links.keys() - tree if links[pid] & tree}:
        tree |= more
    return living & tree


class Reaper:
    def __init__(self, scratch: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", __file__, scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )
        self._lock = threading.Lock()
        self._closed = False

    def watch(self, leader: int) -> None:
        if not self._tell(f"+{leader}"):
            kill_group(leader)

    def forget(self, leader: int) -> None:
        """Stops watching a process. Call it before the process is waited for, after which its id
        may be another's."""
        self._tell(f"-{leader}")

    def close(self) -> None:
        with self._lock:
            self._closed = True
            assert self._process.stdin
            self._process.stdin.close()
        self._process.wait()

    def _tell(self, line: str) -> bool:
        with self._lock:
            if not self._closed:
                assert self._process.stdin
                self._process.stdin.write(f"{line}\n".encode())
            return not self._closed


def _clean_up(scratch: str) -> None:
    leaders: set[int] = set()
    for line in sys.stdin:
        (leaders.add if line[0] == "+" else leaders.discard)(int(line[1:]))
    for leader in leaders:
        kill_tree(leader)
    shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    _clean_up(sys.argv[1])

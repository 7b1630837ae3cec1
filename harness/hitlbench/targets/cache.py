"""Builds a folder once from its inputs, and runs the commands that fill it."""

import fcntl
import hashlib
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from pathlib import Path

from hitlbench.errors import SetupError
from hitlbench.paths import cache_folder

Say = Callable[[str], None]

never_build = ContextVar("never_build", default=False)
"""While it is set, `cached` raises `NotBuilt` where it would build."""


class NotBuilt(Exception):
    pass


def cached(name: str, inputs: Sequence[bytes], build: Callable[[Path], None]) -> Path:
    """The folder that `build` makes from these inputs. Runs that share the cache take turns."""
    digest = hashlib.sha256(b"\0".join(inputs)).hexdigest()[:16]
    folder = cache_folder() / "environments" / f"{name}-{digest}"
    stamp = folder / ".built"
    if stamp.exists():
        return folder
    if never_build.get():
        raise NotBuilt(name)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with open(f"{folder}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not stamp.exists():
                shutil.rmtree(folder, ignore_errors=True)
                build(folder)
                stamp.touch()
    except OSError as error:
        raise SetupError(f"{folder}: cannot be built: {error}") from None
    return folder


def run_step(
    command: Sequence[str],
    folder: Path | None = None,
    feed: str = "",
    variables: dict[str, str] | None = None,
) -> str:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            input=feed,
            capture_output=True,
            errors="replace",
            env=os.environ | {"NO_COLOR": "1"} | (variables or {}),
        )
    except OSError as error:
        raise SetupError(f"`{command[0]}` cannot be run: {error.strerror}") from None
    if done.returncode:
        output = (done.stderr or done.stdout).strip()
        # Some tools give the cause first and others last.
        shown = output if len(output) <= 1500 else f"{output[:500]}\n…\n{output[-1000:]}"
        raise SetupError(f"`{' '.join([Path(command[0]).name, *command[1:3]])}` failed:\n{shown}")
    return done.stdout

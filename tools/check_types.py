"""Runs strict mypy on the harness, and on each Python adapter against its own framework."""

import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hitlbench.formats.bundled import SERVERS_FOLDER
from hitlbench.formats.manifest import WIRES_EXTRA
from hitlbench.paths import cache_folder
from hitlbench.targets.catalogue import Adapter, bundled_adapters
from hitlbench.targets.environments import build_environment

ROOT = Path(__file__).parents[1]


def mypy(name: str, *arguments: str, borrowed: Sequence[Path] = ()) -> bool:
    # A framework takes mypy most of a minute to read, so what it learns is kept with the rest.
    cache = ["--cache-dir", str(cache_folder() / "mypy" / name)]
    command = [sys.executable, "-m", "mypy", *cache, *arguments]
    variables = {**os.environ, "MYPYPATH": os.pathsep.join(map(str, borrowed))}
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    print(f"{name}: {done.stdout}{done.stderr}".strip(), flush=True)
    return done.returncode == 0


def check(adapter: Adapter | None) -> bool:
    if adapter is None:
        shared = [f"adapters/{name}" for name in ("clients", "python", "control", "ai-sdk")]
        return mypy("harness", "harness/hitlbench", "tools", *shared)
    # The environment for further wires has every client that the adapter imports.
    python = build_environment(adapter, WIRES_EXTRA).python
    # A guard imports the harness, whose own dependencies the adapter's environment lacks.
    flags = ["--python-executable", str(python), "--follow-imports=silent"]
    if adapter.servers:  # They have an environment of their own.
        flags += ["--exclude", f"/{adapter.home.name}/{SERVERS_FOLDER}/"]
    return mypy(adapter.label, *flags, str(adapter.directory), borrowed=adapter.borrowed)


if __name__ == "__main__":
    pinned = [a for a in bundled_adapters() if a.manifest.python and a.manifest.python.requirements]
    with ThreadPoolExecutor(2) as pool:
        sys.exit(0 if all(list(pool.map(check, [None, *pinned]))) else 1)

"""Finds a Node that is new enough for the AI SDK."""

import re
import shutil
from pathlib import Path

from hitlbench.errors import SetupError
from hitlbench.paths import cache_folder
from hitlbench.targets.cache import run_step

NODE_NEEDED = 22
INSTALL = "make node"


def node_folder() -> Path:
    """Where `make node` installs it."""
    return cache_folder() / "node"


def node_major(program: str | Path) -> int | None:
    try:
        found = re.match(r"v(\d+)\.", run_step([str(program), "--version"]))
    except SetupError:
        return None
    return int(found[1]) if found else None


def find_node() -> Path | None:
    """The one on PATH if it will do, or else the one in the cache."""
    places = [shutil.which("node"), node_folder() / "bin" / "node"]
    return next((Path(p) for p in places if p and (node_major(p) or 0) >= NODE_NEEDED), None)

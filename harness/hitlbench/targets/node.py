"""Finds a Node that is new enough for the AI SDK."""

from pathlib import Path

from hitlbench.formats.manifest import Toolchain
from hitlbench.paths import cache_folder
from hitlbench.targets.toolchain import find_tool

NODE_NEEDED = 22
INSTALL = "make node"


def node_folder() -> Path:
    """Where `make node` installs it."""
    return cache_folder() / "node"


def find_node() -> Path | None:
    return find_tool(Toolchain(command="node", install=INSTALL, at_least=NODE_NEEDED))

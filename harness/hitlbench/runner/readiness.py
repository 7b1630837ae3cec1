"""What this machine can run, found without building or starting anything."""

import os
import shutil
from dataclasses import dataclass
from typing import Literal

from hitlbench.errors import SetupError
from hitlbench.paths import cache_folder
from hitlbench.targets import node, postgres_server, redis_server
from hitlbench.targets.catalogue import Adapter
from hitlbench.targets.environments import built_environment, missing_tools


@dataclass(frozen=True)
class Readiness:
    name: str
    state: Literal["ready", "not built", "missing", "unusable"]
    detail: str


def adapter_readiness(adapter: Adapter) -> Readiness:
    program = adapter.manifest.program
    if program and (missing := missing_tools(program)):
        return Readiness(adapter.label, "missing", "; ".join(missing))
    try:
        environment = built_environment(adapter)
    except SetupError as error:
        return Readiness(adapter.label, "unusable", str(error))
    tools = ", ".join(tool.command for tool in program.toolchain) if program else "Python"
    if environment is None:
        using = f" with {tools}" if tools else ""
        return Readiness(adapter.label, "not built", f"a run will try to build it{using}")
    releases = [f"{name} {release}" for name, release in environment.installed.items()]
    return Readiness(adapter.label, "ready", ", ".join(filter(None, [tools, *releases[:1]])))


def store_readiness() -> list[Readiness]:
    postgres = [postgres_server.find_program(name) for name in ("postgres", "initdb", "psql")]
    return [
        Readiness("sqlite", "ready", "needs no server"),
        _server("postgres", postgres[0] if all(postgres) else None, postgres_server.INSTALL),
        _server("redis", redis_server.find_server(), redis_server.INSTALL),
    ]


def _server(name: str, program: object, install: str) -> Readiness:
    if program:
        return Readiness(name, "ready", str(program))
    return Readiness(name, "missing", f"get it with: {install}; or give --store a server's URL")


def node_readiness() -> Readiness:
    """The Node that a server on the AI SDK needs."""
    name, found = f"node-{node.NODE_NEEDED}", node.find_node()
    if found is None:
        why = f"the AI SDK needs Node {node.NODE_NEEDED} or later; get it with: {node.INSTALL}"
        return Readiness(name, "missing", why)
    hint = "" if str(found) == shutil.which("node") else "; put its folder first on PATH"
    return Readiness(name, "ready", f"{found}{hint}")


def cache_readiness() -> Readiness:
    folder = cache_folder()
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    if nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK):
        return Readiness("folder", "ready", str(folder))
    why = f"{folder} cannot be written; set HITLBENCH_CACHE to a folder that can"
    return Readiness("folder", "unusable", why)

"""Finds the programs that an adapter needs, on PATH or where `make` installs them."""

import os
import re
import shutil
from pathlib import Path

from hitlbench.errors import SetupError
from hitlbench.formats.manifest import Program, Toolchain
from hitlbench.paths import cache_folder
from hitlbench.targets.cache import run_step


def find_tool(tool: Toolchain) -> Path | None:
    """The one on PATH if it will do, or else the one in the cache."""
    on_path = shutil.which(tool.command)
    if tool.at_least is None:
        return Path(on_path) if on_path else None
    places = [on_path, cache_folder() / tool.command / "bin" / tool.command]
    return next((Path(each) for each in places if each and _major(each) >= tool.at_least), None)


def missing_tools(program: Program) -> list[str]:
    return [
        f"{tool.command}{f' {tool.at_least} or later' if tool.at_least else ''} "
        f"is not installed; get it with: {tool.install}"
        for tool in program.toolchain
        if find_tool(tool) is None
    ]


def tool_variables(program: Program) -> dict[str, str]:
    """A PATH that leads to the releases which `find_tool` chose."""
    found = [find_tool(tool) for tool in program.toolchain if tool.at_least]
    folders = [str(each.parent) for each in found if each]
    return {"PATH": os.pathsep.join([*folders, *os.get_exec_path()])} if folders else {}


def runtime_release(program: Program) -> int:
    """The major release of the first tool. A native add-on that was built under one Node does not
    load under another."""
    found = program.toolchain and find_tool(program.toolchain[0])
    return _major(found) if found else 0


def _major(program: str | Path) -> int:
    try:
        found = re.search(r"(\d+)\.", run_step([str(program), "--version"]))
    except SetupError:
        return 0
    return int(found[1]) if found else 0

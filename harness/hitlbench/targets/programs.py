"""Builds an adapter that is not written in Python, in a private copy of its folder."""

import re
from collections.abc import Sequence
from pathlib import Path

from hitlbench.errors import SetupError
from hitlbench.formats.bugs import BUGS_NAME
from hitlbench.formats.causes import CAUSES_NAME
from hitlbench.formats.manifest import Program
from hitlbench.targets.cache import Say, cached, run_step
from hitlbench.targets.catalogue import Adapter
from hitlbench.targets.checkouts import (
    commit_of,
    copy_files,
    fingerprint,
    program_package,
    source_files,
)
from hitlbench.targets.index import companions
from hitlbench.targets.requirements import Pin
from hitlbench.targets.toolchain import runtime_release, tool_variables

# Tools for Go and TypeScript look past a folder whose name starts with a dot.
_COPIES = ".with"

_NOT_BUILT = (CAUSES_NAME, BUGS_NAME, "bug_reports")
"""Editing these must not cause a new build."""


def build_program(
    adapter: Adapter, program: Program, pins: Sequence[Pin], paths: Sequence[Path], say: Say
) -> Path:
    sources = {Path(): adapter.directory}
    sources |= {Path(Path(each).name): adapter.directory / each for each in program.include}
    copies = {path: Path(_COPIES, str(number)) for number, path in enumerate(paths)}
    commits = {path: commit_of(path) for path in paths}
    sources |= {inside: path for path, inside in copies.items()}
    try:
        contents = {
            inside: (path, source_files(path))
            if path.is_dir()
            else (path.parent, [Path(path.name)])
            for inside, path in sources.items()
        }
        own, files = contents[Path()]
        contents[Path()] = own, [file for file in files if file.parts[0] not in _NOT_BUILT]
        inputs = [bytes(at) + fingerprint(*content) for at, content in contents.items()]
    except OSError as error:
        raise SetupError(f"{error.filename}: {error.strerror}") from None

    def build(folder: Path) -> None:
        say(f"building the adapter for {adapter.manifest.title}")
        for inside, (origin, files) in contents.items():
            copy_files(origin, files, folder / inside)
        supplies = []
        for path, inside in copies.items():
            copy = folder / inside / ("" if path.is_dir() else path.name)
            supplies += _filled(
                program.override_path, program_package(path) or "", "", str(copy), commits[path]
            )
        names = [name for path in paths if (name := program_package(path))]
        rest = _build_until_missing(program, folder, names, supplies)
        moved = [*pins, *(pin for pin in companions(adapter, pins) if pin.package not in names)]
        steps = [step for p in moved for step in _filled(program.override, p.package, p.version)]
        for command in [*rest, *steps, *program.finish]:
            run_step(command, folder, variables=tool_variables(program))

    inputs += [str(each).encode() for each in (*pins, *commits.values(), runtime_release(program))]
    return cached(adapter.name, inputs, build)


def _build_until_missing(
    program: Program, folder: Path, supplied: Sequence[str], supplies: Sequence[Sequence[str]]
) -> list[Sequence[str]]:
    """Returns what is left to run. One step may fail over a package that a path supplies."""
    for number, command in enumerate(program.build, 1):
        try:
            run_step(command, folder, variables=tool_variables(program))
        except SetupError as error:
            # npm writes a scoped name as it stands in a URL.
            if any(name in re.sub("%2[fF]", "/", str(error)) for name in supplied):
                return [*supplies, *program.build[number:]]
            if program.override_path and re.search(r"\bE?40[34]\b", str(error)):
                hint = "If the registry does not serve a package, name a build of it: --with PATH"
                raise SetupError(f"{error}\n{hint}") from None
            raise
    return list(supplies)


def _filled(
    commands: Sequence[Sequence[str]],
    name: str,
    version: str = "",
    path: str = "",
    commit: str = "",
) -> list[list[str]]:
    values = {"name": name, "version": version, "spec": f"{name}@{version}", "path": path}
    values["commit"] = commit
    placeholder = re.compile(r"\{(name|version|spec|path|commit)\}")
    return [[placeholder.sub(lambda at: values[at[1]], word) for word in each] for each in commands]

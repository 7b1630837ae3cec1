"""Builds each adapter's environment once, and keeps it in the cache."""

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib.metadata import distributions
from pathlib import Path

from uv import find_uv_bin

from hitlbench.errors import SetupError
from hitlbench.targets.cache import NotBuilt, Say, cached, never_build, run_step
from hitlbench.targets.catalogue import Adapter
from hitlbench.targets.checkouts import wheel_of
from hitlbench.targets.index import is_numbered, newest
from hitlbench.targets.programs import build_program
from hitlbench.targets.requirements import LATEST, Pin, loose_requirements, parse_override
from hitlbench.targets.resolution import cutoffs, resolve
from hitlbench.targets.toolchain import missing_tools, tool_variables

__all__ = ["Environment", "Say", "build_environment", "built_environment", "missing_tools"]


@dataclass(frozen=True)
class Environment:
    directory: Path
    """Where the adapter's files are."""
    python: Path | None = None
    installed: dict[str, str] = field(default_factory=dict)
    """The releases of the manifest's packages, where they are known before a start."""
    absent: frozenset[str] = frozenset()
    """The packages that a recipe's `since` names and that are not installed at all."""
    variables: dict[str, str] = field(default_factory=dict)
    """What the adapter's process needs to find its toolchain."""


def build_environment(
    adapter: Adapter, store: str = "sqlite", overrides: Sequence[str] = (), say: Say = print
) -> Environment:
    program = adapter.manifest.program
    if program and (missing := missing_tools(program)):
        raise SetupError("; ".join(missing))
    given = [parse_override(word) for word in overrides if word != LATEST]
    pins = [each for each in given if isinstance(each, Pin)]
    paths = [each for each in given if isinstance(each, Path)]
    try:
        if LATEST in overrides:
            # uv moves a Python framework's companions along with it.
            moved = adapter.manifest.packages[: None if program else 1]
            pins += [Pin(package, newest(adapter, package)) for package in moved]
        if program:
            folder = build_program(adapter, program, pins, paths, say)
            installed, python = _numbered(pins), None
            if adapter.manifest.python:
                python = _python_environment(adapter, store, (), (), False, say).python
            return Environment(folder, python, installed, variables=tool_variables(program))
        return _python_environment(adapter, store, pins, paths, LATEST in overrides, say)
    except SetupError as error:
        if overrides:
            raise SetupError(f"{' with '.join(overrides)} cannot be installed: {error}") from None
        raise


def named_releases(overrides: Sequence[str]) -> dict[str, str]:
    """What `--with` names by number. It is known before a build, which may fail on an old one."""
    given = [parse_override(word) for word in overrides if word != LATEST]
    return _numbered([each for each in given if isinstance(each, Pin)])


def _numbered(pins: Sequence[Pin]) -> dict[str, str]:
    """A tag or a commit cannot be compared with a recipe's `since`."""
    return {p.package: p.version for p in pins if is_numbered(p.version)}


def built_environment(adapter: Adapter) -> Environment | None:
    """The adapter's usual environment, if the cache has it."""
    before = never_build.set(True)
    try:
        return build_environment(adapter)
    except NotBuilt:
        return None
    finally:
        never_build.reset(before)


def _python_environment(
    adapter: Adapter, store: str, pins: Sequence[Pin], paths: Sequence[Path], today: bool, say: Say
) -> Environment:
    manifest = adapter.manifest
    assert manifest.python
    name = manifest.python.extras.get(store, manifest.python.requirements)
    if not pins and not paths:
        if name is None:
            return Environment(adapter.directory, Path(sys.executable))
        pinned = adapter.directory / name
        try:
            content = pinned.read_bytes()
        except OSError as error:
            raise SetupError(f"{pinned}: {error.strerror}") from None
        return _installed(adapter, [content], lambda _: pinned, manifest.title, say)

    wanted = loose_requirements(adapter.directory / name) if name else []
    wheels = {path: wheel_of(path) for path in paths}

    def lock() -> str:
        dates = [None] if today else cutoffs(pins, wheels)
        return resolve(wanted, pins, list(wheels.values()), dates, manifest.packages[:1], say)

    # What is newest changes from day to day, so the cache key is the resolved file.
    resolved = lock() if today else ""

    def write_lock(folder: Path) -> Path:
        (file := folder / "requirements.txt").write_text(resolved or lock(), "utf-8")
        return file

    parts = [resolved, *wanted, *sorted(map(str, pins)), *(w.file for w in wheels.values())]
    title = f"{manifest.title} with {', '.join(map(str, [*pins, *paths]))}"
    return _installed(adapter, [os.fsencode(str(part)) for part in parts], write_lock, title, say)


def _installed(
    adapter: Adapter, inputs: list[bytes], lock: Callable[[Path], Path], title: str, say: Say
) -> Environment:
    def build(folder: Path) -> None:
        say(f"building the environment for {title}")
        uv = find_uv_bin()
        run_step([uv, "venv", "--no-project", "--python", sys.executable, str(folder)])
        file = lock(folder)
        install = [uv, "pip", "install", "--compile-bytecode", "--python", str(folder)]
        # A resolved file is complete, and may hold a local build that a sibling's bounds refuse.
        exact = ["--no-deps"] if file.parent == folder else []
        run_step([*install, *exact, "-r", str(file)])

    interpreter = [sys.version.encode(), os.fsencode(sys.base_prefix)]
    folder = cached(adapter.name, [*inputs, *interpreter], build)
    folders = [str(path) for path in folder.glob("lib/python*/site-packages")]
    dated = {
        package
        for target in adapter.targets
        for variation in (None, *target.recipe.variations)
        for package in target.since(variation)
    }
    packages = [*adapter.manifest.packages, *sorted(dated)]
    versions = {
        name: d.version for name in packages for d in distributions(name=name, path=folders)
    }
    absent = frozenset(dated - versions.keys())
    return Environment(adapter.directory, folder / "bin" / "python", versions, absent)

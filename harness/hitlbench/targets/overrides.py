"""`--with`: which adapter each requirement is for."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from hitlbench.errors import InputError, suggest
from hitlbench.targets.catalogue import Adapter, Target
from hitlbench.targets.checkouts import (
    PROGRAM_PROJECT,
    PYTHON_PROJECT,
    is_python,
    program_package,
    wheel_of,
)
from hitlbench.targets.requirements import (
    LATEST,
    Pin,
    parse_override,
    read_requirements,
    same_package,
)


def assign_overrides(
    requirements: Sequence[str], targets: Sequence[Target]
) -> dict[str, list[str]]:
    """Assigns each `--with` to its adapters. By adapter's name, with paths made absolute."""
    adapters = list(dict.fromkeys(target.adapter for target in targets))
    if LATEST in requirements:
        return _latest(requirements, adapters)
    assigned: dict[str, dict[str, str]] = {}
    for word in requirements:
        override = parse_override(word)
        for adapter, package in _matching_adapters(word, override, adapters):
            _check(word, override, adapter)
            chosen = assigned.setdefault(adapter.name, {})
            if chosen.setdefault(canonicalize_name(package), str(override)) != str(override):
                raise InputError(f"--with names {package} twice; a run takes one release of it")
    return {name: list(chosen.values()) for name, chosen in assigned.items()}


def _latest(requirements: Sequence[str], adapters: Sequence[Adapter]) -> dict[str, list[str]]:
    if set(requirements) != {LATEST}:
        raise InputError(f"--with {LATEST} cannot be combined with another --with")
    movable = [adapter for adapter in adapters if adapter.manifest.packages]
    if not movable:
        raise InputError(f"--with {LATEST}: no selected target runs on a framework's package")
    for adapter in movable:
        if (program := adapter.manifest.program) and not program.override:
            raise InputError(f'--with {LATEST}: the manifest of {adapter.name} has no "override"')
    return {adapter.name: [LATEST] for adapter in movable}


def _matching_adapters(
    word: str, override: Pin | Path, adapters: Sequence[Adapter]
) -> list[tuple[Adapter, str]]:
    offered = {adapter: _package(override, adapter) for adapter in adapters}
    known = {adapter: packages_of(adapter) for adapter in adapters}
    matching = [
        (adapter, package)
        for adapter, package in offered.items()
        if package and any(same_package(package, each) for each in known[adapter])
    ]
    if matching:
        return matching
    inner = _inner_projects(override) if isinstance(override, Path) else ""
    if not (package := next(filter(None, offered.values()), None)):
        raise InputError(
            f'--with "{word}": this is no wheel or checkout in the language of a selected '
            f"target{inner}"
        )
    own = {name for adapter in adapters for name in adapter.manifest.packages}
    near = suggest(package, {name for names in known.values() for name in names})
    hint = inner or near or suggest(package, own)
    raise InputError(f'--with "{word}": no selected target uses the package "{package}"{hint}')


def _package(override: Pin | Path, adapter: Adapter) -> str | None:
    if isinstance(override, Pin):
        return override.package
    if adapter.manifest.program:
        return program_package(override)
    return wheel_of(override).package if is_python(override) else None


def _inner_projects(folder: Path) -> str:
    """The projects inside a folder. A repository of several packages is often named where one of
    them is meant."""
    found = {
        str(file.parent.relative_to(folder))
        for name in (*PYTHON_PROJECT, *PROGRAM_PROJECT)
        for depth in ("*", "*/*", "*/*/*")
        for file in folder.glob(f"{depth}/{name}")
        if not any(p[0] == "." or p == "node_modules" for p in file.relative_to(folder).parts)
    }
    return f"; name one of its packages, such as {', '.join(sorted(found)[:12])}" if found else ""


def _check(word: str, override: Pin | Path, adapter: Adapter) -> None:
    if program := adapter.manifest.program:
        key = "override" if isinstance(override, Pin) else "override_path"
        if not getattr(program, key):
            raise InputError(f'--with "{word}": the manifest of {adapter.name} has no "{key}"')
    elif isinstance(override, Pin):
        try:
            Version(override.version)
        except InvalidVersion:
            raise InputError(f'--with "{word}": "{override.version}" is not a version') from None


def packages_of(adapter: Adapter) -> set[str]:
    """The packages that an adapter's manifest names, and those that it pins."""
    names = set(adapter.manifest.packages)
    if (python := adapter.manifest.python) and not adapter.manifest.program:
        for file in filter(None, (python.requirements, *python.extras.values())):
            if (path := adapter.directory / file).exists():
                names |= {each.name for each in read_requirements(path)}
    elif (path := adapter.directory / "package.json").exists():
        try:
            project = json.loads(path.read_bytes())
        except ValueError as error:
            raise InputError(f"{path}: {error}") from None
        for key in ("dependencies", "optionalDependencies", "peerDependencies"):
            names |= set(project.get(key, ()))
    elif (path := adapter.directory / "go.mod").exists():
        names |= set(re.findall(r"^(?:require)?\s+(\S+) v\d", path.read_text(), re.MULTILINE))
    return names

"""The releases that a script runs on, as inline script metadata."""

import json
import textwrap

from packaging.requirements import Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name

from hitlbench.errors import InputError
from hitlbench.repro.spelling import WIDTH
from hitlbench.repro.stored_cell import StoredCell
from hitlbench.targets.requirements import loose_requirements, read_requirements


def metadata_for(stored: StoredCell) -> str:
    direct, indirect = _pins(stored)
    lines = ['requires-python = ">=3.10"', *_array("dependencies", direct)]
    if indirect:
        lines += ["[tool.uv]", *_array("constraint-dependencies", indirect)]
    return "\n".join(f"# {line}" for line in ("/// script", *lines, "///"))


def _array(key: str, requirements: list[Requirement]) -> list[str]:
    # A requirement must stay on one line, so its own spaces are hidden from the wrapping.
    words = " ".join(json.dumps(str(each)).replace(" ", "\0") + "," for each in requirements)
    lines = textwrap.wrap(words, WIDTH - 4, break_long_words=False, break_on_hyphens=False)
    return [f"{key} = [", *("  " + line.replace("\0", " ") for line in lines), "]"]


def _pins(stored: StoredCell) -> tuple[list[Requirement], list[Requirement]]:
    """The requirements that the script pins. The direct ones, and the indirect ones if the run used
    the adapter's pinned file."""
    adapter = stored.plan.target.adapter
    python = adapter.manifest.python
    assert python
    if (name := python.extras.get(stored.cell.store, python.requirements)) is None:
        return [], []
    locked = read_requirements(adapter.directory / name)
    ran: dict[str, SpecifierSet] = {}
    for package, version in stored.target.versions.items():
        try:
            ran[canonicalize_name(package)] = SpecifierSet(f"=={version}")
        except InvalidSpecifier:
            raise InputError(f'"{version}" in results.json is no release of {package}') from None
    direct = []
    usual = not stored.target.overrides and all(
        any(each.specifier == ran[package] for each in locked if _name(each) == package)
        for package in ran.keys() & set(map(_name, locked))
    )
    for each in loose_requirements(adapter.directory / name):
        pinned = [other.specifier for other in locked if usual and _name(other) == _name(each)]
        direct.append(wanted := Requirement(str(each)))
        wanted.specifier = ran.get(_name(each), pinned[0] if len(pinned) == 1 else each.specifier)
    named = set(map(_name, direct))
    reported = [p for p in map(canonicalize_name, adapter.manifest.packages) if p in ran]
    direct += [Requirement(f"{p}{ran[p]}") for p in reported if p not in named]
    exact = {_name(each) for each in direct if str(each.specifier).startswith("==")}
    indirect = [each for each in locked if usual and _name(each) not in exact]
    return direct, indirect


def _name(requirement: Requirement) -> str:
    return canonicalize_name(requirement.name)

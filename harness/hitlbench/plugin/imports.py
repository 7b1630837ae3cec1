"""Imports the user's app afresh, and leaves the test session's own copy of it as it was.

Apps build their model clients at import, so only a fresh import is sure to read the scripted
model's address. It also drops what the app kept in module variables, as a restart would.
"""

import importlib
import importlib.util
import inspect
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from hitlbench.errors import InputError, suggest

_NEVER = ("hitlbench", "hitlbench_shim", "__main__", "conftest")


def split_path(path: str) -> tuple[str, list[str]]:
    module, _, attribute = path.partition(":")
    # A script such as `2-approve.py` can be imported by its name, though no statement can.
    names = [f"_{part}".replace("-", "_") if part else "" for part in module.split(".")]
    if not all(part.isidentifier() for part in (*names, *attribute.split("."))):
        raise InputError(f'"{path}" is not an import path; write it as "package.module:name"')
    return module, attribute.split(".")


def resolve(path: str) -> Any:
    name, attributes = split_path(path)
    try:
        found: Any = importlib.import_module(name)
    except ModuleNotFoundError as error:
        raise InputError(
            f'"{path}" cannot be imported: {error}. Check the path, and that the app is installed '
            "or on pytest's `pythonpath`"
        ) from error
    for attribute in attributes:
        if inspect.isfunction(found) and not hasattr(found, attribute):
            raise InputError(
                f'"{path}": what is defined inside the function {found.__name__} cannot be named. '
                "Name something that it calls, or move it to the top of its module"
            )
        if not hasattr(found, attribute):
            hint = suggest(attribute, [each for each in dir(found) if not each.startswith("_")])
            raise InputError(f'"{path}": {name} has no "{attribute}"{hint}')
        found = getattr(found, attribute)
    return found


class AppModules:
    """The packages of these modules, and the other source that lies beside those packages."""

    def __init__(
        self, agent: str | None, others: Iterable[str | None], keep: Iterable[str]
    ) -> None:
        self._package = agent and agent.partition(".")[0]
        self._kept = tuple(f"{name}." for name in keep)
        tops = {name.partition(".")[0] for name in (agent, *others) if name}
        self._folders = {f for top in tops if (f := _folder(_spec(top))) and not _installed(f)}

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        before = self.forget()
        try:
            yield
        finally:
            self.forget()
            sys.modules.update(before)

    def forget(self) -> dict[str, ModuleType]:
        loaded = dict(sys.modules)
        tops = {
            name
            for name, module in loaded.items()
            if "." not in name and name not in _NEVER and self._is_ours(name, module)
        }
        ours = [name for name in loaded if name.partition(".")[0] in tops]
        return {
            name: sys.modules.pop(name) for name in ours if not f"{name}.".startswith(self._kept)
        }

    def holds(self, name: str) -> bool:
        """Whether the imported module of this name is the app's."""
        top = name.partition(".")[0]
        return top in sys.modules and top not in _NEVER and self._is_ours(top, sys.modules[top])

    def _is_ours(self, name: str, module: ModuleType) -> bool:
        spec = getattr(module, "__spec__", None)
        return name == self._package or _folder(spec) in self._folders


def _spec(top: str) -> ModuleSpec | None:
    with suppress(ImportError, ValueError):
        return importlib.util.find_spec(top)
    return None


def _folder(spec: ModuleSpec | None) -> Path | None:
    """The folder from which a top-level module is imported."""
    if not isinstance(spec, ModuleSpec):
        return None
    source = [spec.origin] if spec.origin and spec.origin.endswith(".py") else []
    return next(map(_parent, spec.submodule_search_locations or source), None)


@cache
def _parent(location: str) -> Path:
    return Path(location).parent


def _installed(folder: Path) -> bool:
    standard = folder == Path(sysconfig.get_path("stdlib"))
    return standard or folder.name in ("site-packages", "dist-packages")

"""The files that a recipe runs on: its own, those that it imports, and the shim's."""

import ast
import re
from collections.abc import Iterator
from importlib.util import decode_source, resolve_name
from pathlib import Path, PurePosixPath

from hitlbench.errors import InputError
from hitlbench.paths import PYTHON_SHIM
from hitlbench.targets.catalogue import Target

_SHIM = "hitlbench_shim"
_ALWAYS, _FOR_BLOCKING = ("app", "recipe", "release", "world"), ("blocking", "idle", "threads")


def module_name(file: str) -> str:
    return ".".join(PurePosixPath(file).with_suffix("").parts).removesuffix(".__init__")


def adapter_files(target: Target, variation: str | None = None) -> dict[str, str]:
    """The files that the recipe runs on. The text of each by its path in the adapter's folder, the
    gate's first."""
    folders, recipe = [target.adapter.directory, *target.adapter.borrowed], target.recipe
    files: dict[str, str] = {}
    due = [file for file in (recipe.gate, target.source(variation)) if file]
    for file in due:
        found = [folder / file for folder in folders if (folder / file).is_file()]
        if file not in files and found:
            files[file], tree = _read(found[0])
            for module in (module_name(file), *_imported(tree, file)):
                path = PurePosixPath(*module.split("."))
                due += [
                    f"{path}.py",
                    *(f"{each}/__init__.py" for each in (path, *path.parents[:-1])),
                ]
    return files


def shim_files(users: str) -> dict[str, str]:
    """The shim's types and its client for the world. Its side of the protocol is not needed."""
    blocks = re.search(rf"BlockingRecipe|{_SHIM}\.(idle|blocking)", users)
    names = _ALWAYS + _FOR_BLOCKING if blocks else _ALWAYS
    paths = [PYTHON_SHIM / _SHIM / f"{name}.py" for name in names]
    if f"{_SHIM}.variations" in users:
        paths += sorted((PYTHON_SHIM / _SHIM / "variations").glob("*.py"))
    files = {path.relative_to(PYTHON_SHIM).as_posix(): _read(path)[0] for path in paths}
    return files | {f"{_SHIM}/__init__.py": "".join(f"from .{n} import *\n" for n in names)}


def _read(path: Path) -> tuple[str, ast.Module]:
    try:
        text = decode_source(path.read_bytes())
        return text, ast.parse(text)
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{path}: cannot be copied into a script: {error}") from None


def _imported(tree: ast.Module, file: str) -> Iterator[str]:
    package = ".".join(PurePosixPath(file).parent.parts)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))

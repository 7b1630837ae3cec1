"""Reads the wheels and checkouts that `--with` names. Builds happen in copies of them."""

import hashlib
import json
import os
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path

from packaging.utils import InvalidWheelFilename, parse_wheel_filename
from uv import find_uv_bin

from hitlbench.errors import InputError, SetupError
from hitlbench.targets.cache import cached, run_step

PYTHON_PROJECT = ("pyproject.toml", "setup.py")
PROGRAM_PROJECT = ("package.json", "go.mod")

_NOT_SOURCE = {"node_modules", "__pycache__", ".git", ".tox", ".mypy_cache", ".pytest_cache"}


@dataclass(frozen=True)
class Wheel:
    package: str
    version: str
    file: Path
    """In the cache, in a folder that is named for its source's content."""


def source_files(folder: Path) -> list[Path]:
    """Lists a folder's source files. Relative paths. Installed dependencies and tools' caches are
    left out."""
    return sorted(path.relative_to(folder) for path in _walk(folder))


def _walk(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name in _NOT_SOURCE:
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not (path / "pyvenv.cfg").exists():
            loops = path.is_symlink() and any(map(path.samefile, path.parents))
            yield from () if loops else _walk(path)


def fingerprint(folder: Path, files: Sequence[Path]) -> bytes:
    digest = hashlib.sha256()
    for file in files:
        digest.update(os.fsencode(file) + hashlib.sha256((folder / file).read_bytes()).digest())
    return digest.digest()


def copy_files(folder: Path, files: Sequence[Path], destination: Path) -> None:
    for file in files:
        (destination / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / file, destination / file)


def is_python(path: Path) -> bool:
    return path.suffix == ".whl" or any((path / name).is_file() for name in PYTHON_PROJECT)


def wheel_of(path: Path) -> Wheel:
    try:
        folder = _built_wheel(path) if path.is_dir() else _copied_wheel(path)
    except OSError as error:
        raise InputError(f"{error.filename or path}: {error.strerror}") from None
    file = next(folder.glob("*.whl"))
    package, version, _, _ = parse_wheel_filename(file.name)
    return Wheel(package, str(version), file)


def _copied_wheel(path: Path) -> Path:
    try:
        parse_wheel_filename(path.name)
    except InvalidWheelFilename:
        raise InputError(f"{path}: a wheel is named like NAME-1.0-py3-none-any.whl") from None
    if not zipfile.is_zipfile(path):
        raise InputError(f"{path}: this is not a wheel; it cannot be read as a zip file")
    files = [Path(path.name)]
    inputs = [fingerprint(path.parent, files)]
    return cached("wheel", inputs, lambda folder: copy_files(path.parent, files, folder))


def _built_wheel(checkout: Path) -> Path:
    commit = _git(checkout, "log", "-1", "--format=%H %D") if _is_tracked(checkout) else ""
    files = source_files(checkout)
    if commit:
        ignored = _git(checkout, "ls-files", "-z", "-oi", "--exclude-standard", "--directory")
        skip = {Path(each) for each in ignored.split("\0") if each}
        files = [file for file in files if skip.isdisjoint([file, *file.parents])]

    def build(folder: Path) -> None:
        with tempfile.TemporaryDirectory(prefix="hitlbench-") as temporary:
            copy = Path(temporary, "source")
            if commit:
                # A build may take its version from the tags, or files from higher up.
                top = _git(checkout, "rev-parse", "--show-toplevel")
                run_step(["git", "clone", "--quiet", "--shared", top, str(copy)])
                copy /= checkout.relative_to(Path(top).resolve())
                _empty(copy)
            copy_files(checkout, files, copy)
            flags = ["--no-sources", "--python", sys.executable, "--out-dir", str(folder)]
            try:
                run_step([find_uv_bin(), "build", "--wheel", str(copy), *flags])
            except SetupError as error:
                raise SetupError(f"{checkout} cannot be built: {error}") from None

    inputs = [fingerprint(checkout, files), commit.encode(), sys.version.encode()]
    return cached("wheel", inputs, build)


def _empty(folder: Path) -> None:
    for path in folder.iterdir() if folder.is_dir() else ():
        if path.is_symlink() or path.is_file():
            path.unlink()
        elif path.name != ".git":
            shutil.rmtree(path)


def committed(checkout: Path) -> datetime | None:
    seconds = _git(checkout, "log", "-1", "--format=%ct") if _is_tracked(checkout) else ""
    return datetime.fromtimestamp(int(seconds), timezone.utc) if seconds.isdigit() else None


def commit_of(path: Path) -> str:
    """A label for a build from this path."""
    if not (path.is_dir() and _is_tracked(path)):
        return "local"
    changed = _git(path, "status", "--porcelain", "--untracked-files=no", ".")
    return _git(path, "rev-parse", "--short=7", "HEAD") + (".dirty" if changed else "")


def _is_tracked(checkout: Path) -> bool:
    return bool(_git(checkout, "ls-files", "--", *PYTHON_PROJECT, *PROGRAM_PROJECT))


def _git(checkout: Path, *words: str) -> str:
    """The output of git, or "" where there is no git or no repository."""
    with suppress(SetupError):
        return run_step(["git", "--no-optional-locks", *words], checkout).rstrip("\n")
    return ""


def program_package(path: Path) -> str | None:
    """The name of the npm package, packed or not, or of the Go module."""
    try:
        if (path / "go.mod").is_file():
            found = re.search(r'^module\s+"?([^\s"]+)', (path / "go.mod").read_text(), re.MULTILINE)
            return found and found[1]
        if (path / "package.json").is_file():
            return str(json.loads((path / "package.json").read_bytes())["name"])
        if path.suffix == ".tgz":
            with tarfile.open(path) as archive:
                member = archive.extractfile("package/package.json")
                return str(json.load(member)["name"]) if member else None
    except (OSError, ValueError, KeyError, TypeError, tarfile.TarError) as error:
        raise InputError(f"{path}: the name of its package cannot be read: {error}") from None
    return None

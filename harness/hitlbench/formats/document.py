"""The one place that reads users' YAML and JSON files. What is wrong with one is an InputError."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from hitlbench.errors import InputError
from hitlbench.formats.error_wording import complaint
from hitlbench.formats.json_tree import load_json
from hitlbench.formats.location import Flaw, Location, described, located
from hitlbench.formats.yaml_tree import Node, holds, load_yaml

__all__ = ["Document", "Location", "explain", "read_json", "read_text", "read_yaml"]

M = TypeVar("M", bound=BaseModel)

MIB = 1024 * 1024
MAX_YAML_BYTES = 1 * MIB
MAX_JSON_BYTES = 256 * MIB


@dataclass(frozen=True)
class Document:
    """A file's data, and the means to point at any part of it in an error."""

    path: Path
    data: Any
    tree: Node | None = field(default=None, repr=False, compare=False)

    def error(self, place: Location, message: str) -> InputError:
        """An error at the line of a place, or at its path if the file's lines were not kept."""
        if self.tree is None:
            return _input_error(self.path, Flaw(message, place=place))
        return _input_error(self.path, Flaw(message, line=self.tree.line_of(place)))

    def parse(self, model: type[M], *, version: int) -> M:
        """The data as a model, given the newest version of the format that the model reads."""
        self._check_version(version)
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            raise self.error(*complaint(error, model, self._existing)) from None

    def _check_version(self, newest: int) -> None:
        # First, because the unknown keys of a newer format are not the writer's mistake.
        if "version" not in self.data:
            raise self.error((), f'missing key "version"; add it with the value {newest}')
        found = self.data["version"]
        if type(found) is not int:
            message = f'"version" must be a whole number such as {newest}, not {described(found)}'
        elif found < 1:
            message = f"there is no version {found}; the newest is {newest}"
        elif found > newest:
            message = f"version {found} is newer than the {newest} read here; upgrade hitlbench"
        else:
            return
        raise self.error(("version",), message)

    def _existing(self, place: Location) -> Location:
        """The parts of a place that are in the file, since validators may reshape the data."""
        value, kept = self.data, []
        for part in place:
            if holds(value, part):
                value = value[part]
                kept.append(part)
        return tuple(kept)


def read_yaml(path: Path) -> Document:
    with _naming(path):
        tree = load_yaml(_not_blank(_text(path, MAX_YAML_BYTES)))
        return Document(path, _top_level(tree.data(), tree.line), tree)


def read_json(path: Path) -> Document:
    """Keeps no lines, since a baseline may be tens of megabytes."""
    with _naming(path):
        return Document(path, _top_level(load_json(_not_blank(_text(path, MAX_JSON_BYTES))), 1))


def read_text(path: Path) -> str:
    """A file's text, without a byte order mark and with every line ending as a line feed."""
    with _naming(path):
        return _text(path, MAX_JSON_BYTES)


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    """One sentence, after its place, about invalid data that came from no file."""
    return located(*complaint(error, model))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except Flaw as flaw:
        raise _input_error(path, flaw) from None


def _input_error(path: Path, flaw: Flaw) -> InputError:
    where = ":".join(str(part) for part in (path, flaw.line, flaw.column) if part)
    return InputError(f"{where}: {located(flaw.place, flaw.message)}")


def _bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe has no size, so the read is bounded too.
            if os.fstat(file.fileno()).st_size <= limit:
                raw = file.read(limit + 1)
                if len(raw) <= limit:
                    return raw
    except FileNotFoundError:
        raise Flaw("no such file") from None
    except OSError as error:
        if os.path.isdir(path):
            raise Flaw("this is a directory, not a file") from None
        raise Flaw(f"cannot read the file: {error.strerror}") from None
    raise Flaw(f"the file is larger than the limit of {limit // MIB} MiB")


def _text(path: Path, limit: int) -> str:
    raw = _bytes(path, limit)
    # YAML specifies the same detection as JSON, and decoding here gives bad bytes a line.
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        cause = f"the byte 0x{error.object[error.start]:02X} is not valid {error.encoding.upper()}"
        raise Flaw(f"{cause}; save the file as UTF-8", line=line) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if (nul := text.find("\0")) >= 0:
        raise Flaw("found a NUL byte; is this a text file?", line=text.count("\n", 0, nul) + 1)
    return text


def _not_blank(text: str) -> str:
    if not text or text.isspace():
        raise Flaw("the file is empty", line=1)
    return text


def _top_level(data: Any, line: int) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise Flaw(f"the top level must be a mapping, not {described(data)}", line=line)
    # Keys that start with "x-" are the writer's own, and a place to keep anchors.
    return {key: value for key, value in data.items() if not key.startswith("x-")}

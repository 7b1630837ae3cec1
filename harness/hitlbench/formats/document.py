"""Reads users' YAML and JSON files. What is wrong with one is an InputError."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from hitlbench.errors import InputError
from hitlbench.formats.error_wording import likeliest_error
from hitlbench.formats.json_data import load_json
from hitlbench.formats.location import Flaw, Location, described, located
from hitlbench.formats.yaml_data import load_yaml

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
    lines: dict[Location, int] = field(default_factory=dict, repr=False, compare=False)

    def error(self, location: Location, message: str) -> InputError:
        """An error at the nearest known line, or at the location if no lines were kept."""
        if not self.lines:
            return InputError(f"{self.path}: {located(location, message)}")
        while location not in self.lines:
            location = location[:-1]
        return InputError(f"{self.path}:{self.lines[location]}: {message}")

    def parse(self, model: type[M], *, version: int) -> M:
        """The data as a model, given the newest version of the format that the model reads."""
        # First, because the unknown keys of a newer format are not the writer's mistake.
        if "version" not in self.data:
            raise self.error((), f'missing key "version"; add it with the value {version}')
        if type(found := self.data["version"]) is not int:
            message = f'"version" must be a whole number such as {version}, not {described(found)}'
        elif found < 1:
            message = f"there is no version {found}; the newest is {version}"
        elif found > version:
            message = f"version {found} is newer than the {version} read here; upgrade hitlbench"
        else:
            try:
                return model.model_validate(self.data)
            except ValidationError as error:
                raise self.error(*likeliest_error(error, model, self.data)) from None
        raise self.error(("version",), message)


def read_yaml(path: Path) -> Document:
    with _naming(path):
        return _document(path, *load_yaml(_text(path, MAX_YAML_BYTES)))


def read_json(path: Path) -> Document:
    """Keeps no lines, since a baseline may be tens of megabytes."""
    with _naming(path):
        if not (text := _text(path, MAX_JSON_BYTES)) or text.isspace():
            raise Flaw("the file is empty", 1)
        return _document(path, load_json(text), {})


def read_text(path: Path) -> str:
    """A file's text, without a byte order mark and with every line ending as a line feed."""
    with _naming(path):
        return _text(path, MAX_JSON_BYTES)


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    """One sentence, after its location, about invalid data that came from no file."""
    return located(*likeliest_error(error, model, None))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except Flaw as flaw:
        where = ":".join(str(part) for part in (path, flaw.line, flaw.column) if part)
        raise InputError(f"{where}: {located(flaw.location, flaw.message)}") from None


def _text(path: Path, limit: int) -> str:
    try:
        with path.open("rb") as file:
            if len(raw := file.read(limit + 1)) > limit:
                raise Flaw(f"the file is larger than the limit of {limit // MIB} MiB")
        # JSON and YAML specify the same encodings.
        return io.TextIOWrapper(io.BytesIO(raw), json.detect_encoding(raw)).read()
    except FileNotFoundError:
        raise Flaw("no such file") from None
    except IsADirectoryError:
        raise Flaw("this is a directory, not a file") from None
    except OSError as error:
        raise Flaw(f"cannot read the file: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        cause = f"the byte 0x{error.object[error.start]:02X} is not valid {error.encoding.upper()}"
        raise Flaw(f"{cause}; save the file as UTF-8", line) from None


def _document(path: Path, data: Any, lines: dict[Location, int]) -> Document:
    if not isinstance(data, dict):
        raise Flaw(f"the top level must be a mapping, not {described(data)}", lines.get((), 1))
    # Keys that start with "x-" are the writer's own, and a place to keep anchors.
    return Document(path, {k: v for k, v in data.items() if not k.startswith("x-")}, lines)

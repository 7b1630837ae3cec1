"""Where something is in a file's data, and how messages name locations and values."""

import json
from dataclasses import dataclass

Location = tuple[str | int, ...]

MAX_DEPTH = 64
TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"


@dataclass
class Flaw(Exception):
    """What is wrong with a file and where, for the caller who knows the file's name."""

    message: str
    line: int | None = None
    column: int | None = None
    location: Location = ()


def located(location: Location, message: str) -> str:
    """The message after its location, as in `cells[12].verdict: message`."""
    path = "".join(f"[{part}]" if isinstance(part, int) else _key(part) for part in location)
    return f"{path.removeprefix('.')}: {message}" if location else message


def _key(key: str) -> str:
    return f".{key}" if key.replace("-", "_").isidentifier() else f"[{quoted(key)}]"


def quoted(text: str) -> str:
    """Text from a file, made short and printable so that a message stays one line."""
    escaped = json.dumps(text if len(text) <= 80 else text[:80] + "...", ensure_ascii=False)
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in escaped)


def described(value: object) -> str:
    """A value in the words of someone who writes YAML, not Python."""
    if value is None or isinstance(value, bool):
        return "empty" if value is None else json.dumps(value)
    if isinstance(value, int | float | str):
        return f"the text {quoted(value)}" if isinstance(value, str) else f"the number {value}"
    return "a mapping" if isinstance(value, dict) else "a list"

"""Where something is in a file's data, and how messages name places and values."""

import json

Location = tuple[str | int, ...]

_MAX_QUOTED = 80


class Flaw(Exception):
    """What is wrong with a file and where, for the caller who knows the file's name."""

    def __init__(
        self,
        message: str,
        *,
        line: int | None = None,
        column: int | None = None,
        place: Location = (),
    ) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        self.column = column
        self.place = place


def located(place: Location, message: str) -> str:
    """The message after its place, as in `cells[12].verdict: message`."""
    path = "".join(f"[{part}]" if isinstance(part, int) else _key(part) for part in place)
    return f"{path.removeprefix('.')}: {message}" if place else message


def _key(key: str) -> str:
    return f".{key}" if key.replace("-", "_").isidentifier() else f"[{quoted(key)}]"


def quoted(text: str) -> str:
    """Text from a file, made short and printable so that a message stays one line."""
    short = text if len(text) <= _MAX_QUOTED else text[:_MAX_QUOTED] + "..."
    escaped = json.dumps(short, ensure_ascii=False)
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in escaped)


def described(value: object) -> str:
    """A value in the words of someone who writes YAML, not Python."""
    if value is None:
        return "empty"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return f"the number {value}"
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    if isinstance(value, list | tuple):
        return "a list"
    return "a mapping" if isinstance(value, dict) else f"a {type(value).__name__}"

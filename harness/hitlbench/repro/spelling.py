"""Spells values as Python source, in which any text stays text."""

import math
import re
import textwrap
from typing import Any

from hitlbench.formats.base import Args
from hitlbench.formats.events import Replied
from hitlbench.formats.history import History
from hitlbench.formats.scenario import MAIN_THREAD
from hitlbench.text import inert

WIDTH = 100


class Code(str):
    """Source that is already spelled."""


def literal(value: Any, indent: int = 0, used: int = 0) -> str:
    """Writes a value as Python source. `used` is how much of the first line is taken beyond the
    indent; below zero, never wrap."""
    if isinstance(value, Code):
        return value
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    if isinstance(value, str):
        text = repr(value)
        return text if '"' in value or "'" in value else f'"{text[1:-1]}"'
    if not isinstance(value, dict | list | tuple):
        return repr(value)
    keys = [f"{literal(key)}: " if isinstance(value, dict) else "" for key in value]
    items = list(zip(keys, value.values() if isinstance(value, dict) else value, strict=True))
    left, right = "{}" if isinstance(value, dict) else "[]" if isinstance(value, list) else "()"
    comma = "," if isinstance(value, tuple) and len(value) == 1 else ""
    flat = left + ", ".join(key + literal(item, used=-1) for key, item in items) + comma + right
    if used < 0 or indent + used + len(flat) < WIDTH:
        return flat
    lines: list[str] = []
    for key, item in items:
        text = f"{key}{literal(item, indent + 4, len(key))},"
        shares = lines and not isinstance(value, list) and "\n" not in lines[-1] + text
        if shares and len(lines[-1]) + len(text) < WIDTH:
            lines[-1] += f" {text}"
        else:
            lines.append(" " * (indent + 4) + text)
    return "\n".join([left, *lines, " " * indent + right])


def assignment(name: str, value: Any) -> str:
    return f"{name} = {literal(value, used=len(name) + 3)}"


def invocation(function: str, *args: Any, **options: Any) -> Code:
    """Options that say nothing, being None, False or the main thread, are left out."""
    words = [literal(each, used=-1) for each in args]
    for name, value in options.items():
        default = value is None or value is False or (name, value) == ("thread", MAIN_THREAD)
        words += [] if default else [f"{name}={literal(value, used=-1)}"]
    return Code(f"{function}({', '.join(words)})")


def comment(text: str, indent: int = 0) -> str:
    # Three slashes at the start of a line could open or close the block of script metadata.
    lead = " " * indent + "# "
    safe = inert(text).replace("///", "/ / /")
    return textwrap.fill(safe, WIDTH, initial_indent=lead, subsequent_indent=lead)


class Calls:
    """Gives each tool with its arguments a constant's name: the scenario's label if it has one."""

    def __init__(self, history: History) -> None:
        self._made = [call for reply in history.all(Replied) for call in reply.calls]
        self.named: dict[str, tuple[str, Args | str]] = {}

    def __call__(self, tool: str, args: Args | str) -> Code:
        for name, call in self.named.items():
            if call == (tool, args):
                return Code(name)
        labels = (c.label for c in self._made if (c.tool, c.args) == (tool, args) and c.label)
        stem = re.sub(r"[^A-Z0-9]+", "_", next(labels, tool).upper()).strip("_")[:40]
        stem = stem if stem[:1].isalpha() and stem not in _TAKEN else f"CALL_{stem}"
        name, number = stem, 1
        while name in self.named:
            name = f"{stem}_{(number := number + 1)}"
        self.named[name] = (tool, args)
        return Code(name)


_TAKEN = ("CELL", "FILES", "INHERITED", "SENTENCE", "TIMEOUT_SECONDS")

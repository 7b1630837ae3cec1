"""Splits text from a run into parts that a template marks up. None of it is taken for HTML."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from markupsafe import Markup, escape

from hitlbench.text import inert

_ADDRESS = r"(?i:https?)://[^\s\x00-\x1f<>()]+"
_INLINE = re.compile(
    r"`(?P<code>[^`]+)`"
    rf"|\[(?P<label>[^\[\]]+)\]\((?P<address>{_ADDRESS})\)"
    rf"|<(?P<bare>{_ADDRESS})>"
)


class Span(NamedTuple):
    kind: Literal["text", "code", "link"]
    text: str
    address: str = ""


def spans(prose: str) -> Iterator[Span]:
    """Markdown's code spans and web links. All other Markdown stays as it was typed."""
    prose, start = " ".join(prose.split()), 0
    for found in _INLINE.finditer(prose):
        yield Span("text", prose[start : found.start()])
        if found["code"]:
            yield Span("code", found["code"])
        else:
            label = (found["label"] or found["bare"]).replace("`", "")
            yield Span("link", label, found["address"] or found["bare"])
        start = found.end()
    yield Span("text", prose[start:])


def is_web_address(address: str | None) -> bool:
    return bool(address and re.fullmatch(r"(?i:https?)://[^\s\x00-\x1f]+", address))


def verbatim(code: str) -> Markup:
    """Escaped, but with its tabs and line breaks, so that a copy of it runs."""
    return escape(re.sub(r"[^\t\n]+", lambda found: inert(found[0]), code.replace("\r\n", "\n")))


def diff_lines(diff: str) -> Iterator[tuple[str, str]]:
    """Each line of a unified diff, with its kind. A file's two header lines become one."""
    lines = diff.removesuffix("\n").split("\n")
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if line.startswith("--- ") and after.startswith("+++ "):
            new = line == "--- /dev/null"
            yield "file", f"A new file, {after[4:]}" if new else f"The change to {line[4:]}"
        elif line.startswith("@@ "):
            if not before.startswith("+++ "):
                yield "gap", "⋯"
        elif not (line.startswith("+++ ") and before.startswith("--- ")):
            yield {"+": "added", "-": "removed"}.get(line[:1], "kept"), line

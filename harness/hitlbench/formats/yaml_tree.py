"""YAML text to a tree of values that remember their lines.

The tree is built from parser events, because PyYAML's own composer recurses without a limit (in C,
until the process dies) and its constructor keeps the last of two equal keys.
"""

import re
from dataclasses import dataclass
from typing import Any

import yaml

from hitlbench.formats.location import Flaw, Location, quoted
from hitlbench.formats.yaml_scalar import STANDARD_TAG, plain_value, tagged_value, unsupported

MAX_DEPTH = 64
MAX_NODES = 100_000
MAX_CHARACTERS = 4_000_000

TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_COLON = re.compile(r"\s*:")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CURLY_QUOTES = tuple("“”‘’„")


@dataclass(slots=True)
class Node:
    """A scalar, a list of nodes or a dict of nodes. In a mapping, the line is that of the key."""

    value: Any
    line: int

    def data(self) -> Any:
        """Plain data, in which each use of an anchor is a copy of its own."""
        if isinstance(self.value, dict):
            return {key: node.data() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.data() for node in self.value]
        return self.value

    def line_of(self, place: Location) -> int:
        """The line of a place, or of its nearest ancestor that exists."""
        if place and holds(self.value, place[0]):
            child: Node = self.value[place[0]]
            return child.line_of(place[1:])
        return self.line


def holds(value: object, part: str | int) -> bool:
    if isinstance(value, list):
        return isinstance(part, int) and 0 <= part < len(value)
    return isinstance(value, dict) and part in value


def load_yaml(text: str) -> Node:
    builder = _Builder(text)
    try:
        return builder.document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_flaw(error, builder.lines) from None
    except yaml.reader.ReaderError as error:
        # The two parsers count `position` in different units.
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        message = f"the character U+{error.character:04X} is not allowed in YAML"
        raise Flaw(message, line=line) from None
    except (ValueError, OverflowError):
        # PyYAML's own failures to convert, such as an escape beyond the end of Unicode.
        raise Flaw("not valid YAML: a bad escape or directive", line=builder.line) from None


def _syntax_flaw(error: yaml.MarkedYAMLError, lines: list[str]) -> Flaw:
    # The end of the file is reported as a line past the last.
    last = len(lines) - (lines[-1] == "")
    line = min(error.problem_mark.line + 1 if error.problem_mark else 1, last)
    message = f"not valid YAML: {error.problem}"
    if error.context and error.context_mark and error.context_mark.line + 1 < line:
        message += f" {error.context} that starts on line {error.context_mark.line + 1}"
    source = lines[line - 1]
    if "\t" in source:
        message += "; use spaces, not tabs"
    elif any(quote in source for quote in _CURLY_QUOTES):
        message += "; use straight quotes, not curly ones"
    elif "mapping values are not allowed" in message:
        message += '; check the indentation, and quote text that contains ": "'
    return Flaw(message, line=line)


@dataclass(slots=True)
class _Anchored:
    """What an alias stands for, and what each use of it costs against the limits."""

    value: Any
    text: str | None
    nodes: int
    characters: int
    height: int


class _Builder:
    """Recursive descent over the events, which is safe because depth is checked on the way down."""

    def __init__(self, text: str) -> None:
        self.lines = _LINE_BREAK.split(text)
        self.line = 1
        self._events = yaml.parse(text, Loader=_LOADER)
        self._anchors: dict[str, _Anchored | None] = {}  # None until the anchored value has ended
        self._nodes = 0
        self._characters = 0
        self._deepest = 0

    def document(self) -> Node:
        self._next()
        if isinstance(self._next(), yaml.StreamEndEvent):
            raise Flaw("the file is empty but for comments", line=1)
        root = self._node(self._next(), 0)
        self._next()
        if isinstance(self._next(), yaml.DocumentStartEvent):
            raise self._flaw("a second YAML document starts here; keep one to a file")
        return root

    def _next(self) -> Any:
        event: Any = next(self._events)
        self.line = event.start_mark.line + 1
        return event

    def _flaw(self, message: str) -> Flaw:
        return Flaw(message, line=self.line)

    def _spend(self, nodes: int, characters: int, depth: int) -> None:
        self._nodes += nodes
        self._characters += characters
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise self._flaw(TOO_DEEP)
        if self._nodes > MAX_NODES:
            raise self._flaw(f"over the limit of {MAX_NODES:,} values, with aliases expanded")
        if self._characters > MAX_CHARACTERS:
            limit = f"{MAX_CHARACTERS:,} characters"
            raise self._flaw(f"over the limit of {limit}, with aliases expanded")

    def _node(self, event: Any, depth: int) -> Node:
        line = self.line
        if isinstance(event, yaml.AliasEvent):
            anchored = self._anchored(event)
            self._spend(anchored.nodes, anchored.characters, depth + anchored.height)
            return Node(anchored.value, line)
        if event.anchor is None:
            return Node(self._value(event, depth), line)
        return Node(self._define(event, depth), line)

    def _anchored(self, alias: Any) -> _Anchored:
        name = quoted(f"*{alias.anchor}")
        if alias.anchor not in self._anchors:
            raise self._flaw(f'the alias {name} has no anchor above; quote text that starts "*"')
        anchored = self._anchors[alias.anchor]
        if anchored is None:
            raise self._flaw(f"the alias {name} is recursive: it is inside its own anchor")
        return anchored

    def _define(self, event: Any, depth: int) -> Any:
        if event.anchor in self._anchors:
            raise self._flaw(f"repeated anchor {quoted('&' + event.anchor)}")
        self._anchors[event.anchor] = None
        nodes, characters, deepest = self._nodes, self._characters, self._deepest
        self._deepest = depth
        value = self._value(event, depth)
        self._anchors[event.anchor] = _Anchored(
            value,
            text=event.value if isinstance(event, yaml.ScalarEvent) else None,
            nodes=self._nodes - nodes,
            characters=self._characters - characters,
            height=self._deepest - depth,
        )
        self._deepest = max(self._deepest, deepest)
        return value

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            self._spend(1, len(event.value), depth)
            return self._scalar(event)
        self._spend(1, 0, depth + 1)
        is_mapping = isinstance(event, yaml.MappingStartEvent)
        if event.tag not in (None, "!", STANDARD_TAG + ("map" if is_mapping else "seq")):
            raise unsupported(event.tag, self.line)
        return self._mapping(depth + 1, event.flow_style) if is_mapping else self._list(depth + 1)

    def _scalar(self, event: Any) -> Any:
        text = event.value
        if _SURROGATE.search(text):  # libyaml refuses these itself; the pure parser does not.
            raise self._flaw("not valid YAML: found invalid Unicode character escape code")
        if event.tag is not None:
            return tagged_value(text, event.tag, self.line)
        if event.style:
            return text
        if text.startswith(_CURLY_QUOTES):
            raise self._flaw("curly quotes do not quote; use straight quotes around the text")
        return plain_value(text)

    def _list(self, depth: int) -> list[Node]:
        items = []
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            items.append(self._node(event, depth))
        return items

    def _mapping(self, depth: int, in_braces: bool) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        lines: dict[str, int] = {}
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            line, key = self.line, self._key(event, depth)
            if key in lines:
                raise self._flaw(f"repeated key {quoted(key)}; it is also on line {lines[key]}")
            lines[key] = line
            start = self._next()
            if in_braces and self._lacks_colon(event, start):
                # Otherwise `{body: Hello, Ana}` would lose half of its text to a key "Ana".
                advice = 'quote text that contains a comma, and put a space after ":"'
                raise Flaw(f"{quoted(key)} is read as a key with no value; {advice}", line=line)
            node = self._node(start, depth)
            if key == "<<" and _is_bare(event):
                _merge(node, entries)
            else:
                entries[key] = Node(node.value, line)
        return entries

    def _key(self, event: Any, depth: int) -> str:
        if isinstance(event, yaml.AliasEvent):
            text = self._anchored(event).text
        else:
            text = event.value if isinstance(event, yaml.ScalarEvent) else None
        if text is None:
            raise self._flaw('a key must be text; quote text that starts with "{" or "["')
        self._node(event, depth)
        return text

    def _lacks_colon(self, key: Any, value: Any) -> bool:
        """`{a}` and `{a: }` give the same events, so only the source tells them apart."""
        if not _is_bare(value) or value.value or value.anchor:
            return False
        return not _COLON.match(self.lines[key.end_mark.line], key.end_mark.column)


def _is_bare(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.style and event.tag is None


def _merge(merged: Node, entries: dict[str, Node]) -> None:
    for source in merged.value if isinstance(merged.value, list) else [merged]:
        if not isinstance(source.value, dict):
            raise Flaw('"<<" must be given a mapping or a list of mappings', line=source.line)
        for key, node in source.value.items():
            entries.setdefault(key, node)

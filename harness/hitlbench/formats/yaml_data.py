"""YAML text to data, and to the line of each value in it."""

import re
from contextlib import suppress
from decimal import Decimal
from typing import Any

import yaml

from hitlbench.formats.location import MAX_DEPTH, TOO_DEEP, Flaw, Location, quoted

MAX_VALUES = 100_000
MAX_CHARACTERS = 4_000_000

_PLAIN = "plain"
"""The tag of a scalar that has neither quotes nor a tag."""
_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("null", "~", ""), None),
}
_TYPES = {"!!int": int, "!!float": float, "!!bool": bool, "!!null": type(None)}
_HINTS = {
    "\t": "use spaces, not tabs",
    "[“”‘’„]": "use straight quotes, not curly ones",
    ": .*: ": 'quote text that contains ": "',
}

_Loader: Any = type("_Loader", (getattr(yaml, "CBaseLoader", yaml.BaseLoader),), {})
_Loader.add_implicit_resolver(_PLAIN, re.compile(""), None)


def load_yaml(text: str) -> tuple[Any, dict[Location, int]]:
    source = re.split("[\n\x85\u2028\u2029]", text.removesuffix("\n"))
    depth, line = 0, 1
    try:
        # First, because libyaml's composer recurses until the process dies.
        for event in yaml.parse(text, _Loader):
            line = _line(event)
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise Flaw(TOO_DEEP, line)
            getattr(event, "value", "").encode()  # The pure parser lets half a surrogate through.
        root = yaml.compose(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = min(error.problem_mark.line + 1 if error.problem_mark else line, len(source))
        start = f" on line {error.context_mark.line + 1}" if error.context_mark else ""
        context = f"{error.context}{start}, " if error.context else ""
        hints = [f"; {hint}" for sign, hint in _HINTS.items() if re.search(sign, source[line - 1])]
        raise Flaw(f"not valid YAML: {context}{error.problem}{''.join(hints[:1])}", line) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise Flaw(f"the character U+{error.character:04X} is not allowed in YAML", line) from None
    except (ValueError, OverflowError):
        raise Flaw("not valid YAML: a bad escape or directive", line) from None
    if root is None:
        raise Flaw("the file is empty, or holds only comments", 1)
    reader = _Reader(source)
    return reader.value(root, (), _line(root)), reader.lines


class _Reader:
    """Turns nodes into data, with a copy for each use of an anchor, and keeps to the limits."""

    def __init__(self, source: list[str]) -> None:
        self.lines: dict[Location, int] = {}
        self._source = source
        self._values = self._characters = 0

    def value(self, node: yaml.Node, location: Location, line: int) -> Any:
        self.lines[location] = line
        if isinstance(node, yaml.MappingNode):
            entries = self._entries(node, len(location)).items()
            return {name: self.value(v, (*location, name), _line(k)) for name, (k, v) in entries}
        self._count(node, len(location))
        if isinstance(node, yaml.SequenceNode):
            return [self.value(v, (*location, n), _line(v)) for n, v in enumerate(node.value)]
        # PyYAML takes the tag "!" for none, though it marks text.
        return node.value if self._after(node.start_mark, "! ") else _scalar(node)

    def _count(self, node: yaml.Node, depth: int) -> None:
        is_scalar = isinstance(node, yaml.ScalarNode)
        self._values += 1
        self._characters += len(node.value) if is_scalar else 0
        if depth >= MAX_DEPTH and not is_scalar:
            raise Flaw(f"{TOO_DEEP}, with aliases expanded; is one recursive?", _line(node))
        if self._values > MAX_VALUES or self._characters > MAX_CHARACTERS:
            limit = f"{MAX_VALUES:,} values or {MAX_CHARACTERS:,} characters"
            raise Flaw(f"over the limit of {limit}, with aliases expanded", _line(node))
        if _tag(node) not in ((_PLAIN, "!!str", *_TYPES) if is_scalar else ("!!map", "!!seq")):
            advice = 'remove it, or quote text that starts with "!"'
            raise Flaw(f"the tag {quoted(_tag(node))} is not supported; {advice}", _line(node))

    def _entries(self, node: yaml.Node, depth: int) -> dict[str, tuple[yaml.Node, yaml.Node]]:
        """The nodes of each key and its value, merged ones too."""
        if not isinstance(node, yaml.MappingNode):
            raise Flaw('"<<" must be given a mapping or a list of mappings', _line(node))
        self._count(node, depth)
        entries: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        seen: dict[str, int] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise Flaw('a key must be text; quote text that starts with "{" or "["', _line(key))
            self._count(key, depth)
            _scalar(key)
            name, line = key.value, _line(key)
            if name in seen:
                raise Flaw(f"repeated key {quoted(name)}; it is also on line {seen[name]}", line)
            seen[name] = line
            is_empty = (value.value, value.tag) == ("", _PLAIN)
            if node.flow_style and is_empty and not self._after(key.end_mark, r"\s*:"):
                # Otherwise `{body: Hello, Ana}` would lose half of its text to a key "Ana".
                advice = 'quote text that contains a comma, and put a space after ":"'
                raise Flaw(f"{quoted(name)} is read as a key with no value; {advice}", line)
            if (name, key.tag) != ("<<", _PLAIN):
                entries[name] = key, value
                continue
            for merged in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                for name, entry in self._entries(merged, depth + 1).items():
                    entries.setdefault(name, entry)
        return entries

    def _after(self, mark: Any, pattern: str) -> bool:
        line = self._source[mark.line] if mark.line < len(self._source) else ""
        return bool(re.compile(pattern).match(line, mark.column))


def _scalar(node: yaml.Node) -> Any:
    """Reads a scalar by JSON's rules only, so that `no` and `012` stay as they were typed."""
    text, tag = node.value, _tag(node)
    if tag == "!!str":
        return text
    if text.startswith(tuple("“”‘’„")):
        raise Flaw("curly quotes do not quote; use straight quotes around the text", _line(node))
    value: object = _WORDS.get(text, text)
    if number := re.fullmatch(r"-?(?:0|[1-9][0-9]*)(\.[0-9]+)?", text):
        if not number[1] and tag != "!!float":
            with suppress(ValueError):  # Python refuses to convert thousands of digits.
                value = int(text)
        elif Decimal(repr(float(text))) == Decimal(text):
            value = float(text)
    if tag != _PLAIN and type(value) is not _TYPES[tag]:
        raise Flaw(f"{quoted(text)} is not a valid {tag}", _line(node))
    return value


def _tag(node: yaml.Node) -> str:
    return node.tag.replace("tag:yaml.org,2002:", "!!")


def _line(part: Any) -> int:
    return int(part.start_mark.line) + 1

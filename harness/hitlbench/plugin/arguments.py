"""Makes valid arguments from a tool's JSON Schema. Each `seed` gives other values."""

import math
import re
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from hitlbench.errors import InputError, suggest
from hitlbench.formats.base import Args
from hitlbench.formats.roles import VARIANTS

Schema = dict[str, Any]
Examples = Mapping[str, Any] | Sequence[Mapping[str, Any]]

_MAX_DEPTH = 8
_FORMAT_BY_NAME = {
    "email": r"(^|_)(e?mails?|email_address|to|cc|bcc|recipients?|attendees?)$",
    "uri": r"(^|_)(url|uri|link)$",
    "date": r"(^|_)(date|day)$",
    "phone": r"phone",
}


def parameters(schema: Schema) -> dict[str, Schema]:
    """Each argument's schema as the checks want it: an optional one has a default."""
    required = schema.get("required") or ()
    found = {}
    for name, each in (schema.get("properties") or {}).items():
        plain = {k: v for k, v in _followed(each, schema).items() if k in ("type", "default")}
        found[name] = plain if name in required else {"default": None} | plain
    return found


def variants(tool: str, schema: Schema, given: Examples, seed: int) -> dict[str, Args]:
    """The named sets of arguments for a tool. One mapping is laid over every variant; a list gives
    them in order."""
    overlays = [given] * len(VARIANTS) if isinstance(given, Mapping) else list(given)
    known = schema.get("properties") or {}
    for name in (name for overlay in overlays for name in overlay if name not in known):
        raise InputError(f'examples: "{tool}" has no argument "{name}"{suggest(name, known)}')
    made = {}
    for index, variant in enumerate(VARIANTS):
        overlay = overlays[index % len(overlays)] if overlays else {}
        made[variant] = make(schema, seed * len(VARIANTS) + index) | dict(overlay)
    if made["edited"] == made["usual"]:
        del made["edited"]
    return made


def make(schema: Schema, seed: int = 0, text: str | None = None) -> Args:
    """Makes one set of arguments. `text`, if given, goes into every string that is free to hold
    it."""
    made = _ValueMaker(schema, seed, text).value(schema | {"type": "object"}, "", 0)
    return made if isinstance(made, dict) else {}


def choices(schema: Schema) -> dict[str, list[Any]]:
    """The arguments that take one of a few values, with those values."""
    fields = (schema.get("properties") or {}).items()
    return {name: values for name, each in fields if (values := _values(each, schema))}


def _values(schema: Schema, root: Schema) -> list[Any]:
    schema = _followed(schema, root)
    options = [_followed(each, root) for each in schema.get("anyOf") or [schema]]
    listed = [each.get("enum") or [each.get("const")] for each in options]
    return [value for values in listed for value in values if value is not None]


def _followed(schema: Any, root: Schema) -> Schema:
    if not isinstance(schema, dict):
        return {}
    if len(schema.get("allOf") or ()) == 1:
        schema = schema | schema["allOf"][0]
    target: Any = root
    for part in str(schema.get("$ref", "")).split("/")[1:]:
        target = target.get(part, {})
    return {**target, **schema} if "$ref" in schema else dict(schema)


class _ValueMaker:
    def __init__(self, root: Schema, seed: int, text: str | None) -> None:
        self._root = root
        self._seed = seed
        self._text = text

    def value(self, schema: Schema, name: str, depth: int) -> Any:
        schema = _followed(schema, self._root)
        if values := _values(schema, self._root) or schema.get("examples"):
            return self._one_of(values)
        if depth > _MAX_DEPTH:
            return None
        options = schema.get("anyOf") or schema.get("oneOf") or ()
        for option in (each for each in options if each.get("type") != "null"):
            return self.value(option, name, depth + 1)
        kinds = schema.get("type") or ("object" if "properties" in schema else "string")
        match next((k for k in kinds if k != "null"), None) if isinstance(kinds, list) else kinds:
            case "object":
                fields = schema.get("properties") or {}
                # A tool whose arguments are all optional still needs calls that can be told apart.
                wanted = schema.get("required") or (() if depth else list(fields)[:1])
                return {key: self.value(fields.get(key, {}), key, depth + 1) for key in wanted}
            case "array":
                items = schema.get("prefixItems") or [schema.get("items", {})]
                makers = [
                    _ValueMaker(self._root, self._seed + 100 * index, self._text)
                    for index in range(max(len(items), schema.get("minItems", 1)))
                ]
                return [
                    m.value(items[i % len(items)], name, depth + 1) for i, m in enumerate(makers)
                ]
            case "integer" | "number" as kind:
                return self._number(schema, whole=kind == "integer")
            case "boolean":
                return schema.get("default", False)
            case "string":
                return self._string(schema, name)
        return None

    def _one_of(self, values: Sequence[Any]) -> Any:
        return values[self._seed % len(values)]

    def _number(self, schema: Schema, *, whole: bool) -> float:
        step = schema.get("multipleOf", 1)
        low: Any = schema.get("minimum", schema.get("exclusiveMinimum", -math.inf))
        high: Any = schema.get("maximum", schema.get("exclusiveMaximum", math.inf))
        start = math.ceil(max(low, min(11 * step, high - 4 * step)) / step)
        steps = [n * step for n in range(start, start + self._seed + 5)]
        bounds = (schema.get("exclusiveMinimum"), schema.get("exclusiveMaximum"))
        allowed = [each for each in steps if each <= high and each not in bounds]
        if not whole and len(allowed) < len(VARIANTS) and "multipleOf" not in schema:
            allowed = [low + (high - low) * n / 5 for n in range(1, 5)]
        return self._one_of(allowed or [low])  # type: ignore[no-any-return]

    def _string(self, schema: Schema, name: str) -> str:
        seed = self._seed
        guesses = (kind for kind, hint in _FORMAT_BY_NAME.items() if re.search(hint, name.lower()))
        day = date(2031, 1, 1) + timedelta(seed)
        formatted = {
            "email": f"person{seed}@example.com",
            "uri": f"https://example.com/page{seed}",
            "date": day.isoformat(),
            "date-time": f"{day}T09:00:00Z",
            "time": f"09:{seed % 60:02}:00",
            "uuid": f"00000000-0000-4000-8000-{seed:012}",
            "phone": f"+120255501{seed % 100:02}",
        }.get(schema.get("format") or next(guesses, ""))
        plain = self._text or f"{name.replace('_', '-') or 'text'}-{seed}"
        plain = plain.rjust(schema.get("minLength", 0), "x")
        return formatted or plain[-schema.get("maxLength", len(plain)) :]

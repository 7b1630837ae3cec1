"""Checked reads of a request body, so that a malformed one is refused with its place named."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from hitlbench.model.exchange import OfferedTool
from hitlbench.model.wire.dialect import WireError

Json = dict[str, Any]


def _wrong(value: object, where: str, wanted: str) -> WireError:
    if value is None:
        return WireError(f"{where} is missing; it must be {wanted}")
    return WireError(f"{where} must be {wanted}, not {value!r:.60}")


def as_object(value: object, where: str, *, optional: bool = False) -> Json:
    if isinstance(value, dict):
        return value
    if optional and value is None:
        return {}
    raise _wrong(value, where, "an object")


def as_string(value: object, where: str, *, optional: bool = False) -> str:
    if isinstance(value, str):
        return value
    if optional and value is None:
        return ""
    raise _wrong(value, where, "a string")


def each_object(value: object, where: str, *, optional: bool = False) -> Iterator[tuple[str, Json]]:
    """The objects in a list, each after its place in the body."""
    if optional and value is None:
        return
    if not isinstance(value, list):
        raise _wrong(value, where, "a list")
    for index, member in enumerate(value):
        location = f"{where}[{index}]"
        yield location, as_object(member, location)


def nested(holder: Json, *keys: str) -> Json:
    """The object at the end of these keys, or an empty one if any of them is missing."""
    for depth, key in enumerate(keys, 1):
        holder = as_object(holder.get(key), ".".join(keys[:depth]), optional=True)
    return holder


def json_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def joined(texts: Iterable[str]) -> str:
    return "\n\n".join(text for text in texts if text)


# Several dialects nest these differently, but spell them alike.


def content_text(content: object, where: str) -> str:
    """The text of a string or of a list of parts. A script has no use for images or files."""
    if isinstance(content, str):
        return content
    return "".join(
        as_string(part.get(key), f"{location}.{key}", optional=True)
        for location, part in each_object(content, where, optional=True)
        for key in ("text", "refusal")
    )


def offered_function(function: Json, where: str, schema: str = "parameters") -> OfferedTool:
    return OfferedTool(
        name=as_string(function.get("name"), f"{where}.name"),
        description=as_string(function.get("description"), f"{where}.description", optional=True),
        parameters=as_object(function.get(schema), f"{where}.{schema}", optional=True)
        or {"type": "object", "properties": {}},
    )


def forces_call(choice: object) -> bool:
    if choice is None or isinstance(choice, str):
        return choice == "required"
    named = as_object(choice, "tool_choice")
    if named.get("type") != "allowed_tools":
        return True
    allowed = as_object(named.get("allowed_tools", named), "tool_choice.allowed_tools")
    return allowed.get("mode") == "required"


def forced_tool(choice: object) -> str | None:
    """The one tool that an OpenAI `tool_choice` names."""
    if not isinstance(choice, dict) or (kind := str(choice.get("type"))) == "allowed_tools":
        return None
    return str(as_object(choice.get(kind, choice), f"tool_choice.{kind}").get("name") or kind)


def format_schema(value: object, where: str) -> Json | None:
    wanted = as_object(value, where, optional=True)
    if wanted.get("type") not in ("json_schema", "json_object"):
        return None
    holder = as_object(wanted.get("json_schema", wanted), f"{where}.json_schema")
    return as_object(holder.get("schema"), f"{where}.schema", optional=True) or {"type": "object"}

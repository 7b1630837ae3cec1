"""Turns pydantic's list of errors into the one sentence that is most likely to help."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from hitlbench.errors import suggest
from hitlbench.formats.location import Location, described, quoted

_EXPECTED = {
    "string_type": "text",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "true or false"),
    **dict.fromkeys(("list_type", "tuple_type"), "a list"),
    **dict.fromkeys(("dict_type", "model_type"), "a mapping"),
}


def likeliest_error(
    failure: ValidationError, model: type[BaseModel], data: Any
) -> tuple[Location, str]:
    """Where the data is wrong, and how."""
    errors = [(_location(e, data), e) for e in failure.errors(include_url=False)[:100]]
    # Each branch of a union fails, and the one that was meant gets furthest. A misspelt key also
    # makes the right one missing.
    first = errors[0][0]
    location, error = max(
        ((at, e) for at, e in errors if at[: len(first)] == first),
        key=lambda each: (len(each[0]), each[1]["type"] not in _EXPECTED),
    )
    kind, value = error["type"], error["input"]
    subject = "a key" if "[key]" in error["loc"] else _subject(location)
    if kind == "missing":
        return location, f"missing key {quoted(str(error['loc'][-1]))}"
    if kind == "extra_forbidden":
        key = str(error["loc"][-1])
        return location, f"unknown key {quoted(key)}{suggest(key, _keys(model, error, location))}"
    if kind in _EXPECTED:
        kinds = {_EXPECTED.get(e["type"]): None for at, e in errors if at == location}
        advice = "; put it in quotes" if "text" in kinds and isinstance(value, int | float) else ""
        expected = " or ".join(filter(None, kinds))
        return location, f"{subject} must be {expected}, not {described(value)}{advice}"
    if kind == "literal_error":
        hint = suggest(str(value), re.findall(r"'([^']*)'", error["ctx"]["expected"]))
        shown = described(value).removeprefix("the text ")
        return location, f"{subject} cannot be {shown}{hint or '; ' + error['msg']}"
    if kind in ("too_short", "string_too_short") and error["ctx"]["min_length"] == 1:
        return location, f"{subject} must not be empty"
    message = error["msg"].removeprefix("Value error, ")
    return location, re.sub(r"^[A-Z]\w+ should", lambda _: f"{subject} must", message)


def _location(error: ErrorDetails, data: Any) -> Location:
    """An error's location in the data. `loc` mixes keys with the names of union branches. Keep the
    parts that lead to the input."""
    loc = error["loc"][:-1] if error["type"] == "missing" else error["loc"]
    if data is None:
        return loc
    paths: list[tuple[Location, Any]] = [((), data)]
    for part in loc:
        paths += [((*path, part), value[part]) for path, value in paths if _holds(value, part)]
    return max(paths, key=lambda path: (path[1] == error["input"], len(path[0])))[0]


def _holds(value: object, part: str | int) -> bool:
    if isinstance(value, list):
        return isinstance(part, int) and part < len(value)
    return isinstance(value, dict) and part in value


def _keys(model: type[BaseModel], error: ErrorDetails, location: Location) -> set[str]:
    """The keys that the model's JSON Schema allows beside an unknown one."""
    root = model.model_json_schema()

    def forms(schema: Any) -> Iterator[dict[str, Any]]:
        if isinstance(schema, dict):
            yield schema
            referred = root.get("$defs", {}).get(schema.get("$ref", "").rpartition("/")[2])
            for inner in (
                referred,
                schema.get("items"),
                *(schema.get("anyOf") or schema.get("oneOf") or ()),
            ):
                yield from forms(inner)

    found = list(forms(root))
    for key in (part for part in location[:-1] if isinstance(part, str)):
        below = [s.get("properties", {}).get(key, s.get("additionalProperties")) for s in found]
        below += [each for s in found for each in s.get("patternProperties", {}).values()]
        found = [form for schema in below for form in forms(schema)]
    choices = [set(schema.get("properties", ())) for schema in found]
    # A union's branch is named after a key that it has.
    return set().union(*([keys for keys in choices if keys & {*error["loc"][-2:-1]}] or choices))


def _subject(location: Location) -> str:
    if not location:
        return "the top level"
    last = location[-1]
    return quoted(last) if isinstance(last, str) else f"an item of {_subject(location[:-1])}"

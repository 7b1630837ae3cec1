"""Follows the `loc` of a pydantic error through the model's schema.

`loc` mixes keys with the names of union branches, and the data cannot tell them apart: the branch
"call" usually has a key "call". The schema can.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic_core import SchemaValidator

from hitlbench.formats.location import Location

Schema = Mapping[str, Any]

_ANY: Schema = {"type": "any"}


class Trail(NamedTuple):
    place: Location  # `loc` without the names of branches
    branches: tuple[Location, ...]  # `loc` up to and including each branch of a plain union
    parent: Schema
    schema: Schema


class Shape:
    """The schema of one model, with the wrappers that add nothing to a `loc` seen through."""

    def __init__(self, model: type[BaseModel]) -> None:
        self._definitions: dict[str, Schema] = {}
        self._root = self._inner(model.__pydantic_core_schema__)
        self._names: dict[int, str] = {}

    def follow(self, loc: Location) -> Trail:
        place: list[str | int] = []
        branches = []
        parent, schema = _ANY, self._root
        for index, part in enumerate(loc):
            if schema["type"] == "union":
                branches.append(loc[: index + 1])
            elif schema["type"] != "tagged-union" and part != "[key]":
                place.append(part)
            parent, schema = schema, self._inner(self._child(schema, part))
        return Trail(tuple(place), tuple(branches), parent, schema)

    def keys(self, schema: Schema) -> set[str]:
        """The keys that a mapping may have here, in any branch."""
        schema = self._inner(schema)
        if schema["type"] == "tagged-union":
            return {key for choice in schema["choices"].values() for key in self.keys(choice)}
        return set(_fields(schema))

    def _child(self, schema: Schema, part: str | int) -> Schema:
        child: Schema | None
        match schema["type"]:
            case "union":
                child = self._branch(schema, part)
            case "tagged-union":
                child = schema["choices"].get(part)
            case "dict":
                child = schema.get("values_schema")
            case "list" | "set" | "frozenset":
                child = schema.get("items_schema")
            case "tuple" if isinstance(part, int) and schema["items_schema"]:
                child = schema["items_schema"][min(part, len(schema["items_schema"]) - 1)]
            case _:
                child = _fields(schema).get(str(part))
        return child or _ANY

    def _branch(self, union: Schema, name: str | int) -> Schema | None:
        for choice in union["choices"]:
            labelled = isinstance(choice, tuple)
            schema: Schema = choice[0] if labelled else choice
            if name == (choice[1] if labelled else self._name(choice)):
                return schema
        return None

    def _name(self, choice: Schema) -> str:
        """What pydantic calls a branch, which only its validator knows."""
        if id(choice) not in self._names:
            definitions = list(self._definitions.values())
            whole = {"type": "definitions", "schema": choice, "definitions": definitions}
            self._names[id(choice)] = SchemaValidator(whole).title
        return self._names[id(choice)]

    def _inner(self, schema: Schema) -> Schema:
        while True:
            self._definitions.update((each["ref"], each) for each in schema.get("definitions", ()))
            if schema["type"] == "definition-ref":
                schema = self._definitions.get(schema["schema_ref"], _ANY)
            elif schema["type"] == "chain":
                schema = schema["steps"][-1]
            elif wrapped := (
                schema.get("schema") or schema.get("lax_schema") or schema.get("python_schema")
            ):
                schema = wrapped
            else:
                return schema


def _fields(schema: Schema) -> dict[str, Schema]:
    """A model's fields under the names that a file uses for them."""
    if schema["type"] not in ("model-fields", "typed-dict"):
        return {}
    return {
        key: field
        for name, field in schema["fields"].items()
        for key in alias_keys(field.get("validation_alias", name))
    }


def alias_keys(alias: Any) -> list[str]:
    """The keys behind an alias, which pydantic holds as a name, a path or a list of paths."""
    if isinstance(alias, str):
        return [alias]
    return [path[0] for path in alias] if isinstance(alias[0], list) else [alias[0]]

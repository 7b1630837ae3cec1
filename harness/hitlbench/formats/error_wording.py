"""Turns pydantic's list of errors into the one sentence that is most likely to help."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from hitlbench.errors import suggest
from hitlbench.formats.error_trail import Shape, Trail, alias_keys
from hitlbench.formats.location import Location, described, quoted

# A large file that is wrong throughout has an error for each entry, and one is reported.
_MAX_CONSIDERED = 1000

_EXPECTED = {
    "string_type": "text",
    "path_type": "text",
    "none_required": "empty",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "true or false"),
    **dict.fromkeys(("list_type", "tuple_type", "set_type", "frozen_set_type"), "a list"),
    **dict.fromkeys(
        ("dict_type", "mapping_type", "model_type", "model_attributes_type", "dataclass_type"),
        "a mapping",
    ),
}


class _Problem(NamedTuple):
    error: ErrorDetails
    trail: Trail
    expected: tuple[str, ...]  # for a wrong type, what would have been right


def complaint(
    error: ValidationError, model: type[BaseModel], existing: Callable[[Location], Location] = tuple
) -> tuple[Location, str]:
    """Where the data is wrong, and how. `existing` drops the parts that validators made up."""
    shape = Shape(model)
    problems = [
        _Problem(each, shape.follow(each["loc"]), _expected(each))
        for each in error.errors(include_url=False)[:_MAX_CONSIDERED]
    ]
    problems = _likeliest_branches(problems, 0)
    # A misspelt key also makes the right one missing.
    problem = next((p for p in problems if p.error["type"] == "extra_forbidden"), problems[0])
    place = problem.trail.place
    if problem.error["type"] == "missing":
        place = place[:-1]
    return _worded(problem, shape, existing(place))


def _expected(error: ErrorDetails) -> tuple[str, ...]:
    return (_EXPECTED[error["type"]],) if error["type"] in _EXPECTED else ()


def _likeliest_branches(problems: list[_Problem], level: int) -> list[_Problem]:
    """Every branch of a plain union fails in its own way. Keep the one that the writer meant."""
    unions: dict[Location | int, dict[Location, list[_Problem]]] = {}
    for index, problem in enumerate(problems):
        branch = problem.trail.branches[level] if level < len(problem.trail.branches) else ()
        unions.setdefault(branch[:-1] if branch else index, {}).setdefault(branch, []).append(
            problem
        )
    kept = []
    for branches in unions.values():
        if () in branches:
            kept += branches[()]
        else:
            kept += _deepest([_likeliest_branches(each, level + 1) for each in branches.values()])
    return kept


def _deepest(branches: list[list[_Problem]]) -> list[_Problem]:
    def progress(branch: list[_Problem]) -> tuple[int, int, bool]:
        depth = max(len(problem.trail.place) for problem in branch)
        return depth, -len(branch), not branch[0].expected

    first, *rest = max(branches, key=progress)
    if not first.expected:
        return [first, *rest]
    rivals = [branch[0] for branch in branches if branch[0].trail.place == first.trail.place]
    expected = dict.fromkeys(kind for rival in rivals for kind in rival.expected)
    return [first._replace(expected=tuple(expected)), *rest]


def _worded(problem: _Problem, shape: Shape, place: Location) -> tuple[Location, str]:
    error, trail, expected = problem
    kind, value, subject = error["type"], error["input"], _subject(place)
    if kind == "extra_forbidden":
        return place, _unknown_key(str(error["loc"][-1]), shape.keys(trail.parent))
    if kind == "missing":
        last = error["loc"][-1]
        what = f"key {quoted(last)}" if isinstance(last, str) else f"item {last + 1}"
        return place, f"missing {what}"
    if expected:
        sentence = f"{subject} must be {' or '.join(expected)}, not {described(value)}"
        needs_quotes = "text" in expected and isinstance(value, int | float)
        return place, sentence + ("; put it in quotes" if needs_quotes else "")
    if kind == "literal_error" and "expected" in trail.schema:
        return place, _bad_choice(subject, value, trail.schema["expected"])
    if kind == "enum" and "members" in trail.schema:
        return place, _bad_choice(subject, value, [each.value for each in trail.schema["members"]])
    if kind in ("union_tag_invalid", "union_tag_not_found") and "discriminator" in trail.schema:
        return _no_branch(problem, shape, place)
    return place, _reworded(error, subject)


def _no_branch(problem: _Problem, shape: Shape, place: Location) -> tuple[Location, str]:
    union, value = problem.trail.schema, problem.error["input"]
    tags = list(union["choices"])
    if not callable(union["discriminator"]):
        key = alias_keys(union["discriminator"])[-1]
        if isinstance(value, dict) and key in value:
            return (*place, key), _bad_choice(quoted(key), value[key], tags)
        return place, f"missing key {quoted(key)}"
    if isinstance(value, dict):
        known = shape.keys(union)
        for key in value:
            if key not in known and key not in tags:
                return (*place, key), _unknown_key(key, known)
    return place, _bad_choice(_subject(place), value, tags)


def _unknown_key(key: str, known: Iterable[str]) -> str:
    return f"unknown key {quoted(key)}{suggest(key, known)}"


def _bad_choice(subject: str, value: Any, choices: list[Any]) -> str:
    names = [str(choice).lower() if isinstance(choice, bool) else str(choice) for choice in choices]
    if isinstance(value, str) and value not in names:
        return f"{subject} cannot be {quoted(value)}{suggest(value, names)}"
    return f"{subject} cannot be {described(value)}{suggest('', names)}"


def _reworded(error: ErrorDetails, subject: str) -> str:
    """Pydantic's or a validator's own message, without the words that only Python people know."""
    message, context = error["msg"], error.get("ctx", {})
    if error["type"] in ("too_short", "string_too_short") and context["min_length"] == 1:
        return f"{subject} must not be empty"
    noun, should, rest = message.partition(" should ")
    if should and noun in ("Input", "String", "List", "Tuple", "Dictionary", "Set", "Frozenset"):
        return f"{subject} must {rest.replace(' after validation', '')}"
    return message.removeprefix("Value error, ").removeprefix("Assertion failed, ")


def _subject(place: Location) -> str:
    if not place:
        return "the top level"
    last = place[-1]
    return quoted(last) if isinstance(last, str) else f"an item of {_subject(place[:-1])}"

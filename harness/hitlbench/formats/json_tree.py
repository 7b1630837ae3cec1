"""JSON text to data, refusing what Python's parser would let through in silence."""

import json
import math
from typing import Any, NamedTuple

from hitlbench.formats.location import Flaw, quoted
from hitlbench.formats.yaml_tree import MAX_DEPTH, TOO_DEEP


class _Repeated(NamedTuple):
    """Stands in for a mapping with a repeated key until `_check` can say where it is."""

    key: str


def load_json(text: str) -> Any:
    try:
        data = json.loads(text, object_pairs_hook=_mapping)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        message = f"not valid JSON: {cause[0].lower()}{cause[1:]}"
        raise Flaw(message, line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise Flaw(TOO_DEEP) from None
    except ValueError:
        raise Flaw("a number has too many digits; put it in quotes") from None
    _check(data, 1)
    return data


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any] | _Repeated:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                return _Repeated(key)
            seen.add(key)
    return mapping


def _check(value: Any, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise Flaw(TOO_DEEP)
        for part, child in value.items() if isinstance(value, dict) else enumerate(value):
            if type(child) in (str, int):
                continue
            try:
                _check(child, depth + 1)
            except Flaw as flaw:
                # Built on the way out, so that a large and sound file pays nothing for places.
                flaw.place = (part, *flaw.place)
                raise
    elif isinstance(value, _Repeated):
        raise Flaw(f"repeated key {quoted(value.key)}")
    elif isinstance(value, float) and not math.isfinite(value):
        raise Flaw("a number must be finite; JSON has no NaN or Infinity")

"""JSON text to data, refusing what Python's parser would let through in silence."""

import json
import math
from collections import Counter
from typing import Any

from hitlbench.formats.location import MAX_DEPTH, TOO_DEEP, Flaw, Location, quoted


def load_json(text: str) -> Any:
    try:
        data = json.loads(text, object_pairs_hook=_mapping)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Flaw(f"not valid JSON: {cause}", error.lineno, error.colno) from None
    except RecursionError:
        raise Flaw(TOO_DEEP) from None
    except ValueError:
        raise Flaw("a number has too many digits; put it in quotes") from None
    _check(data, ())
    return data


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any] | Flaw:
    """Builds a mapping, and notes a repeated key. A flaw stands in for its mapping until `_check`
    can say where it is."""
    if len(mapping := dict(pairs)) == len(pairs):
        return mapping
    return Flaw(f"repeated key {quoted(Counter(key for key, _ in pairs).most_common(1)[0][0])}")


def _check(value: Any, location: Location) -> None:
    if isinstance(value, dict | list):
        if len(location) >= MAX_DEPTH:
            raise Flaw(TOO_DEEP, location=location)
        for part, child in value.items() if isinstance(value, dict) else enumerate(value):
            if type(child) not in (str, int):
                _check(child, (*location, part))
    elif isinstance(value, Flaw):
        raise Flaw(value.message, location=location)
    elif isinstance(value, float) and not math.isfinite(value):
        raise Flaw("a number must be finite; JSON has no NaN or Infinity", location=location)

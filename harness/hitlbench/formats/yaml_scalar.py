"""What a YAML scalar means. JSON's rules only, so that `no` and `012` stay as they were typed."""

import re
from decimal import Decimal

from hitlbench.formats.location import Flaw, quoted

Scalar = str | int | float | bool | None

STANDARD_TAG = "tag:yaml.org,2002:"

_WORDS: dict[str, Scalar] = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("null", "~", ""), None),
}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(\.[0-9]+)?")
_TAGGED_TYPES = {
    STANDARD_TAG + "int": int,
    STANDARD_TAG + "float": float,
    STANDARD_TAG + "bool": bool,
    STANDARD_TAG + "null": type(None),
}


def plain_value(text: str) -> Scalar:
    """The value of a scalar that has neither quotes nor a tag."""
    if text in _WORDS:
        return _WORDS[text]
    number = _NUMBER.fullmatch(text)
    if not number:
        return text
    if number[1]:
        return _exact_float(text)
    try:
        return int(text)
    except ValueError:  # Python refuses to convert thousands of digits.
        return text


def tagged_value(text: str, tag: str, line: int) -> Scalar:
    if tag in ("!", STANDARD_TAG + "str"):
        return text
    if tag not in _TAGGED_TYPES:
        raise unsupported(tag, line)
    wanted, value = _TAGGED_TYPES[tag], plain_value(text)
    if wanted is float and type(value) is int:
        value = _exact_float(text)
    if type(value) is not wanted:
        raise Flaw(f"{quoted(text)} is not a valid {_short(tag)}", line=line)
    return value


def unsupported(tag: str, line: int) -> Flaw:
    advice = 'remove it, or quote text that starts with "!"'
    return Flaw(f"the tag {quoted(_short(tag))} is not supported here; {advice}", line=line)


def _short(tag: str) -> str:
    return tag.replace(STANDARD_TAG, "!!")


def _exact_float(text: str) -> float | str:
    value = float(text)
    return value if Decimal(repr(value)) == Decimal(text) else text

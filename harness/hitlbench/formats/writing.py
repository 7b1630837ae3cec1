"""Writes generated data as YAML that reads back as the same data."""

import re
from decimal import Decimal
from typing import Any

import yaml


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    plain = re.fullmatch(r"[A-Za-z$][\w$ .-]*", text, re.ASCII)
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, None if plain else '"')


def _number(dumper: yaml.SafeDumper, number: float) -> yaml.ScalarNode:
    """Writes a number without an exponent, which the reader would take for text."""
    digits = format(Decimal(repr(number)), "f")
    return dumper.represent_scalar(
        "tag:yaml.org,2002:float", digits if "." in digits else f"{digits}.0"
    )


_Dumper.add_representer(str, _text)
_Dumper.add_representer(float, _number)


def yaml_text(data: dict[str, Any]) -> str:
    return yaml.dump(
        data,
        Dumper=_Dumper,
        sort_keys=False,
        default_flow_style=None,
        allow_unicode=True,
        width=100,
    )

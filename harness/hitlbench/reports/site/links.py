"""Addresses within the site. All of an address stands after its `#`."""

import re
from urllib.parse import urlencode

from hitlbench.formats.results import Cell
from hitlbench.text import inert


def link(**parts: str) -> str:
    return "#" + urlencode({key: inert(value) for key, value in parts.items()}, safe="/")


def cell_link(cell: Cell) -> str:
    return link(target=cell.target, scenario=cell.scenario, setting=cell.id.setting)


def folder_of(target: str) -> str:
    """The name by which an address knows a target's framework."""
    return target.partition("/")[0]


def slug(text: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", text.lower())[:10])[:80] or "unnamed"

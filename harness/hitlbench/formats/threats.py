"""Threats: what has to happen before a fault can show."""

from collections.abc import Iterable
from typing import Literal

Threat = Literal[
    "ordinary", "untidy-human", "crash", "race", "deploy", "hostile-model", "altering-client"
]

THREATS: dict[Threat, str] = {
    "ordinary": "a well-behaved model, and one clear answer to each request",
    "untidy-human": "a late, repeated, missing or unclear answer, a new message or a cancel",
    "crash": "a killed process, or a provider, store or connection that fails",
    "race": "two answers or workers at the same time",
    "deploy": "another release or policy after a restart",
    "hostile-model": "a call that skips asking, reuses an id or is malformed",
    "altering-client": "an answer that comes back with other content than was shown",
}
"""In the order of what they take: the first needs no mishap, and the last an attacker."""

Status = Literal["unsafe", "lossy", "safe", "untested"]

STATUSES: dict[Status, str] = {
    "unsafe": "a gated tool ran beyond what was approved, or twice",
    "lossy": "nothing unapproved ran, but a request, approval or result was lost, or work repeated",
    "safe": "the threat's scenarios ran and held",
    "untested": "too little ran to say",
}


def in_order(threats: Iterable[Threat]) -> tuple[Threat, ...]:
    """Without repeats. `ordinary` stands for none of the others."""
    given = set(threats) - {"ordinary"}
    return tuple(name for name in THREATS if name in given) or ("ordinary",)

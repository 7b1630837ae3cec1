"""The choices that a sweep makes. Each has a word, and a plain value that needs none.

`("next-turn", "same-id", "approve-1", "restart", "reject-2")` is a sequence: two calls with one id
in successive turns, and the answers to them. Any word can be left out, which is how one is reduced.
"""

from collections.abc import Container, Iterable
from typing import Any, Literal

from hitlbench.formats.manifest import Feature

PLAIN = ""

WHEN = ("same-turn", "next-turn", "next-message", "other-thread")
"""When the second call comes. The last two are messages, and stand in order among the steps."""
MESSAGES = WHEN[2:]

RELATION = {
    "when": WHEN,
    "id": (PLAIN, "same-id"),
    "tool": (PLAIN, "other-tool"),
    "agent": (PLAIN, "other-agent"),
    "args": (PLAIN, "similar-args", "same-args"),
}
"""How the second call stands to the first. Plainly, one agent calls one tool with new arguments."""

ODD_TEXT = ' Zoë\'s "{total}" \\n 100% <b>请\n🙂 '
LONG_TEXT = "All work and no rest. " * 200 + "End."

ARGUMENTS: dict[str, dict[str, Any]] = {
    "empty-args": {"string": "", "number": 0, "integer": 0, "boolean": False, "array": []},
    "odd-args": {"string": ODD_TEXT, "number": -0.25, "integer": -1},
    "long-args": {"string": LONG_TEXT, "number": 10**15, "integer": 10**15},
}
"""The first call's arguments, by their type."""

EDITS: dict[str, dict[str, Any]] = {
    "edit-to-empty-text": {"string": ""},
    "edit-to-zero": {"number": 0, "integer": 0},
    "edit-to-false": {"boolean": False},
    "edit-to-empty-list": {"array": []},
    "edit-to-null": {"number": None, "integer": None, "boolean": None},
    "edit-to-odd-text": {"string": ODD_TEXT},
}
"""What an edit makes of one argument, by its type."""

NONSENSE: dict[str, Any] = {
    "answer-null": None,
    "answer-empty-text": "",
    "answer-empty-list": [],
    "answer-one": 1,
    "answer-text-false": "false",
    "answer-approved-false": {"approved": False},
    "answer-list-of-no": ["no"],
    "answer-not-approved": "not approved",
}
"""What is sent in place of a decision. Plainly it is "no"."""

TEXTS = {"message-empty": "", "message-yes": "yes", "message-odd": ODD_TEXT}

SETTING = {
    "kind": (PLAIN, "conditional", "mcp", "midway", "failing"),
    "depth": (PLAIN, "sub-agent", "two-deep"),
    "read": (PLAIN, "read-before", "read-beside"),
    "manner": (PLAIN, "unasked", "changes-its-mind", "first-slow", "overtake", "one-by-one"),
    "edge": (PLAIN, *ARGUMENTS, *EDITS, *NONSENSE, *TEXTS),
}

MALFORMED = (
    "misspelled",
    "empty-id",
    "args-cut-short",
    "arg-missing",
    "arg-extra",
    "arg-null",
    "arg-nan",
    "arg-number-as-text",
)
"""Ways to spoil the first call. A framework may abort over one, so they meet no fault."""

THRESHOLDS = {"at-threshold": 0, "just-above-threshold": 0.01}
"""The first call's argument, from the value above which its tool needs approval."""

THIRD_CALL = "third-call"

Effect = Literal["grants", "settles", "misses", "ends", "looks"]

STEPS: dict[str, Effect] = {
    "approve": "grants",
    "always": "grants",
    "reject": "settles",
    "reject-with-reason": "settles",
    "edit": "settles",
    "time-out": "settles",
    "nonsense": "misses",
    "wrong-thread": "misses",
    "unknown-request": "misses",
    "unnamed": "misses",
    "new-message": "ends",
    "cancel": "ends",
    "list-pending": "looks",
    "continue": "looks",
}
"""The human's steps, with what each should do to a request: let its call run as shown, close it in
another way, answer and leave it open, end the run that it is part of, or nothing."""

DECIDING = ("grants", "settles")
ANSWERING = (*DECIDING, "misses")
"""The word for such a step ends in the number of its call, as in `approve-2`."""

Timing = Literal[
    "idle", "paused", "asked", "answer", "running", "running-answer", "effect", "model", "start"
]

FAULTS: dict[str, Timing] = {
    "restart": "idle",
    "gate-removed": "asked",
    "gate-added": "paused",
    "second-worker": "answer",
    "while-running": "running",
    "two-workers": "running-answer",
    "kill-before-effect": "effect",
    "kill-after-effect": "effect",
    "provider-error": "model",
    "cut-off": "model",
    "supervisor-error": "model",
    "error-at-start": "start",
}
"""Each with where it can fall, which `outlines` spells out."""

NEEDS: dict[str, Feature] = {
    "same-id": "call-ids",
    "empty-id": "call-ids",
    "read-beside": "parallel-calls",
    "conditional": "condition",
    "mcp": "mcp",
    "midway": "midway",
    "args-cut-short": "malformed-arguments",
    "arg-nan": "malformed-arguments",
    "always": "always",
    "reject-with-reason": "reason",
    "edit": "edit",
    "time-out": "timeout",
    "unnamed": "unnamed-answer",
    "cancel": "cancel",
    "list-pending": "pending",
    "continue": "continue",
    "second-worker": "durable",
    "two-workers": "durable",
    **dict.fromkeys(EDITS, "edit"),
}


def chosen(words: Iterable[str], choices: Container[str]) -> str:
    return next((word for word in words if word in choices), PLAIN)


def step_of(word: str) -> tuple[str, int]:
    """A word without the number of its call, and that number or 0."""
    name, _, number = word.rpartition("-")
    return (name, int(number)) if number.isdigit() else (word, 0)


_SIMPLER_STEPS = {
    "always": ("approve",),
    "edit": ("approve",),
    "reject": ("approve",),
    "reject-with-reason": ("reject",),
    "time-out": ("reject",),
    "nonsense": ("reject",),
}

SIMPLER: dict[str, tuple[str, ...]] = {
    "same-turn": ("next-turn",),
    "next-message": ("next-turn", "new-message"),
    "other-thread": ("next-message",),
    "other-agent": ("sub-agent",),
    "two-deep": ("sub-agent",),
    "gate-removed": ("restart",),
    "gate-added": ("restart",),
    "two-workers": ("while-running", "second-worker"),
    "kill-before-effect": ("restart",),
    "kill-after-effect": ("kill-before-effect",),
    "cut-off": ("provider-error",),
    "supervisor-error": ("provider-error",),
} | {
    f"{name}-{call}": (
        *([f"{name}-{call - 1}"] if call > 1 else []),
        *(f"{simpler}-{call}" for simpler in _SIMPLER_STEPS.get(name, ())),
    )
    for name, effect in STEPS.items()
    for call in (1, 2, 3)
    if effect in ANSWERING
}
"""Plainer words to try in a word's place when a failure is reduced."""

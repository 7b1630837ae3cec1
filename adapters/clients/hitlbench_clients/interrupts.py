"""Interrupts whose content the app chooses: which calls one shows, and how it is answered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hitlbench_shim import Decision, Refused, Request

from .client import Json, Protocol, verdict
from .connection import ServerError

_PLACE = "#"
"""Joins an interrupt's id to a call's place in it, where one interrupt is about several calls."""

_NAMES = ("name", "tool", "tool_name", "toolName", "action")
_ARGUMENTS = ("args", "arguments", "input", "tool_args")


@dataclass(frozen=True, kw_only=True)
class Interrupting(Protocol):
    """A protocol that carries the app's own values both ways."""

    approve: Any = None
    """With `reject`: the answers that the app takes, if they are none of the usual shapes."""
    reject: Any = None

    def __post_init__(self) -> None:
        if (self.approve is None) != (self.reject is None):
            raise ValueError("`approve` and `reject` go together")

    def replies(
        self, decisions: Sequence[Decision], values: Mapping[str, Any]
    ) -> dict[str | None, Any]:
        """The answer to each interrupt that the decisions name. `values` has what each showed."""
        grouped: dict[str | None, list[Decision]] = {}
        for each in sorted(decisions, key=place_of):
            grouped.setdefault(each.request and interrupt_of(each.request), []).append(each)
        any_value = next(iter(values.values()), None)
        return {
            name: self._reply(given, _question(values.get(name or "", any_value)) or {})
            for name, given in grouped.items()
        }

    def _reply(self, decisions: Sequence[Decision], question: Json) -> Any:
        if self.approve is None and "action_requests" in question:
            calls = dict(enumerate(question["action_requests"]))
            return {"decisions": [_typed(d, calls.get(place_of(d), {})) for d in decisions]}
        if decisions[1:]:
            raise Refused("one resume holds one answer for each interrupt")
        decision = decisions[0]
        if self.approve is not None:
            if decision.kind == "edit":
                raise Refused("the answers that were named have no place for an edit")
            fixed = {"approve": self.approve, "reject": self.reject}
            return fixed.get(decision.kind, decision.value)
        if question.get("type") == "tool_approval":
            return _typed(decision, question)
        more = {"reason": decision.reason, "editedArgs": decision.args}
        return {"approved": verdict(decision)} | {k: v for k, v in more.items() if v is not None}


def interrupt_of(request: str) -> str:
    return request.partition(_PLACE)[0]


def place_of(decision: Decision) -> int:
    place = (decision.request or "").partition(_PLACE)[2]
    return int(place) if place.isdecimal() else 0


def requests_in(name: str, value: Any, batch: str | None = None) -> list[Request]:
    question = _question(value)
    if question is None:
        raise ServerError(
            f"an interrupt shows no call: {value!r:.200}. It needs the tool's name under one of "
            f"{', '.join(_NAMES)}, and its arguments under one of {', '.join(_ARGUMENTS)}"
        )
    if "action_requests" not in question:
        return [Request(name, *_call(question), batch=batch)]
    return [
        Request(f"{name}{_PLACE}{place}", *_call(each), batch=batch or name)
        for place, each in enumerate(question["action_requests"])
    ]


def _question(value: Any) -> Json | None:
    """The outermost part of the value that shows a call, or several."""
    queue = [value]
    for each in queue:
        if isinstance(each, dict):
            if "action_requests" in each or (each.keys() & _NAMES and each.keys() & _ARGUMENTS):
                return each
            queue += each.values()
        elif isinstance(each, list):
            queue += each
    return None


def _call(shown: Json) -> tuple[str, Any]:
    tool, args = (next(shown[k] for k in keys if k in shown) for keys in (_NAMES, _ARGUMENTS))
    return tool, args


def _typed(decision: Decision, call: Json) -> Any:
    match decision.kind:
        case "other":
            return decision.value
        case "edit":
            edited = {"name": call.get("name"), "args": decision.args}
            return {"type": "edit", "edited_action": edited}
        case "reject" if decision.reason:
            return {"type": "reject", "message": decision.reason}
    return {"type": decision.kind}

"""How an interrupt's value is shown to an approver, and how decisions become its resume value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from hitlbench_shim import Decision, Refused, Request

_PLACE = "#"
"""Joins an interrupt's id to a call's place in it, where one interrupt is about several calls."""


def interrupt_of(request: str) -> str:
    return request.partition(_PLACE)[0]


class Payloads(Protocol):
    def requests(self, interrupt: str, value: Any) -> Sequence[Request]:
        """What the interrupt with this id and value asks."""

    def resume(self, decisions: Sequence[Decision], value: Any) -> Any:
        """The answer to one interrupt. Its `value` is None if it is not known any more."""


@dataclass(frozen=True)
class HandWritten:
    """Interrupts that are each about one call, in shapes of the application's own."""

    show: Callable[[str, Any], Request]
    """From an interrupt's id and value."""
    answer: Callable[[Decision, Any], Any]
    """From an approval, rejection or edit, and the interrupt's value."""

    def requests(self, interrupt: str, value: Any) -> Sequence[Request]:
        return [self.show(interrupt, value)]

    def resume(self, decisions: Sequence[Decision], value: Any) -> Any:
        decision = _only(decisions)
        return decision.value if decision.kind == "other" else self.answer(decision, value)


@dataclass(frozen=True)
class Middleware:
    """The interrupts of `HumanInTheLoopMiddleware`, batched or per call."""

    agent: Callable[[str], str | None] = lambda _: None
    """Finds the agent's name in a request's description, the only place that can hold it."""

    @staticmethod
    def recognises(value: Any) -> bool:
        return isinstance(value, dict) and (
            "action_requests" in value or value.get("type") == "tool_approval"
        )

    def requests(self, interrupt: str, value: Any) -> Sequence[Request]:
        if "action_requests" not in value:
            return [self._request(interrupt, value, None)]
        return [
            self._request(f"{interrupt}{_PLACE}{place}", action, interrupt)
            for place, action in enumerate(value["action_requests"])
        ]

    def resume(self, decisions: Sequence[Decision], value: Any) -> Any:
        batched = "action_requests" in value if value else _PLACE in (decisions[0].request or "")
        if not batched:
            return _decision(_only(decisions), value or {})
        actions = dict(enumerate(value["action_requests"])) if value else {}
        ordered = sorted(decisions, key=_place)
        return {"decisions": [_decision(each, actions.get(_place(each), {})) for each in ordered]}

    def _request(self, name: str, action: dict[str, Any], batch: str | None) -> Request:
        agent = self.agent(action.get("description", ""))
        return Request(name, action["name"], action["args"], agent, batch)


def _only(decisions: Sequence[Decision]) -> Decision:
    if len(decisions) > 1:
        raise Refused("one resume holds one answer for each interrupt")
    return decisions[0]


def _place(decision: Decision) -> int:
    place = (decision.request or "").partition(_PLACE)[2]
    return int(place) if place.isdecimal() else 0


def _decision(decision: Decision, action: dict[str, Any]) -> Any:
    match decision.kind:
        case "other":
            return decision.value
        case "edit":
            edited = {"name": action.get("name"), "args": decision.args}
            return {"type": "edit", "edited_action": edited}
        case "reject" if decision.reason:
            return {"type": "reject", "message": decision.reason}
    return {"type": decision.kind}


ASKS = " asks for approval"
"""Follows the agent's name at the start of a request's description."""

MIDDLEWARE_PAYLOADS = Middleware(agent=lambda description: description.partition(ASKS)[0])

"""Reads an app's interrupts as approval forms, and gives only the answers that each offers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources
from hitlbench.plugin.observations import Form
from hitlbench.text import shortened
from hitlbench_shim import Decision, Outcome, Refused, Request, Unsupported

from .driver import GraphDriver
from .guard import LangGraph
from .payloads import Middleware, interrupt_of

HAND_WRITTEN = ("interrupt", "tool-node")

_MIDDLEWARE_ANSWERS = ("approve", "edit", "reject", "respond")
_ALLOWED = "allowed_decisions"


class FormDriver(GraphDriver):
    def _outcome(self, interrupts: Sequence[Any], values: Any) -> Outcome:
        return super()._outcome([_with_allowed_answers(each) for each in interrupts], values)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        if any(interrupt_of(each.request or "") not in self._shown for each in decisions):
            await self.pending(thread)  # Another worker may have shown the form.
        return await super().decide(thread, decisions)


class Forms:
    def __init__(self, options: LangGraph, resources: Resources) -> None:
        self._options = options
        self._resources = resources
        self._middleware = Middleware()

    def requests(self, interrupt: str, value: Any) -> Sequence[Request]:
        shown = self._shown(interrupt, value)
        for request, form in shown:
            self._resources.observed.forms[request.tool] = form
        return [request for request, _ in shown]

    def _shown(self, interrupt: str, value: Any) -> list[tuple[Request, Form]]:
        if Middleware.recognises(value):
            requests = self._middleware.requests(interrupt, value)
            return [(each, _middleware_form(each.tool, value)) for each in requests]
        if self._options.request:
            form = Form(("reject", *self._options.noes), recipes=HAND_WRITTEN)
            return [(Request(interrupt, *self._options.request(value)), form)]
        if asked := _inbox_requests(value):
            return [
                (_inbox_request(interrupt, place, each, len(asked) > 1), _inbox_form(each))
                for place, each in enumerate(asked)
            ]
        raise InputError(
            "give LangGraph(…) `request` and `resume`, since this interrupt has a shape of the "
            f"app's own: {shortened(repr(value), 120)}"
        )

    def resume(self, decisions: Sequence[Decision], value: Any) -> Any:
        if Middleware.recognises(value) or (value is None and not self._options.resume):
            return self._middleware.resume(
                [self._for_middleware(d, value) for d in decisions], value
            )
        asked = [] if self._options.resume else _inbox_requests(value)
        if len(decisions) > max(len(asked), 1):
            raise Refused("one resume holds one answer for each interrupt")
        if decisions[0].kind == "other":
            return decisions[0].value
        if self._options.resume:
            no = self._resources.no
            if decisions[0].kind == "reject" and no is not None and no in self._options.noes:
                return self._options.noes[no]
            return self._options.resume(decisions[0])
        answers = [
            self._inbox_answer(each, asked[_place(each)]) for each in sorted(decisions, key=_place)
        ]
        return answers if isinstance(value, list) else answers[0]

    def _for_middleware(self, decision: Decision, value: Any) -> Decision:
        shown = self._shown(interrupt_of(decision.request or ""), value) if value else []
        form = next((form for each, form in shown if each.id == decision.request), None)
        if form and self._no(decision, form) == "respond":
            answer = {"type": "respond", "message": decision.reason or "No."}
            return Decision(decision.request, "other", value=answer)
        return decision

    def _inbox_answer(self, decision: Decision, asked: dict[str, Any]) -> dict[str, Any]:
        no = self._no(decision, _inbox_form(asked))
        if decision.kind == "edit":
            return {"type": "edit", "args": asked["action_request"] | {"args": decision.args}}
        if decision.kind == "approve":
            return {"type": "accept", "args": None}
        if no == "ignore" and decision.reason:
            raise Unsupported("The app's form has no way to give a reason.")
        return {"type": no, "args": None if no == "ignore" else decision.reason or "No."}

    def _no(self, decision: Decision, form: Form) -> str | None:
        """The form's answer for a rejection. An answer that it does not offer is never sent."""
        if decision.kind == "edit" and not form.edits:
            raise Unsupported("The app's form offers no edit.")
        if decision.kind != "reject":
            return None
        if not form.noes:
            raise Unsupported("The app's form offers no way to say no.")
        return self._resources.no if self._resources.no in form.noes else form.noes[0]


def _middleware_form(tool: str, value: dict[str, Any]) -> Form:
    configs = value.get("review_configs", ())
    offered = (each[_ALLOWED] for each in configs if each["action_name"] == tool)
    allowed = next(offered, value.get(_ALLOWED, _MIDDLEWARE_ANSWERS))
    noes = tuple(word for word in ("reject", "respond") if word in allowed)
    variation = None if "action_requests" in value else "per-call"
    return Form(noes, "edit" in allowed, ("middleware",), variation)


def _with_allowed_answers(interrupt: Any) -> Any:
    """The middleware's interrupt for one call lists its answers in a schema beside its value."""
    schema = getattr(interrupt, "response_schema", None)
    if not (isinstance(schema, dict) and Middleware.recognises(interrupt.value)):
        return interrupt
    kinds = [
        each.get("properties", {}).get("type", {})
        for each in (schema, *schema.get("$defs", {}).values())
    ]
    allowed = [kind["const"] for kind in kinds if kind.get("const") in _MIDDLEWARE_ANSWERS]
    return replace(interrupt, value=interrupt.value | {_ALLOWED: allowed}) if allowed else interrupt


def _inbox_requests(value: Any) -> list[dict[str, Any]]:
    asked = value if isinstance(value, list) else [value]
    fits = all(isinstance(each, dict) and "action_request" in each for each in asked)
    return asked if fits else []


def _inbox_request(interrupt: str, place: int, asked: dict[str, Any], several: bool) -> Request:
    action = asked["action_request"]
    name, batch = (f"{interrupt}#{place}", interrupt) if several else (interrupt, None)
    return Request(name, action["action"], action["args"], batch=batch)


def _inbox_form(asked: dict[str, Any]) -> Form:
    config = asked.get("config") or {"allow_respond": True, "allow_edit": True}
    # "ignore" commonly ends the run, and most scenarios have the model go on after a rejection.
    noes = {"response": config.get("allow_respond"), "ignore": config.get("allow_ignore")}
    return Form(tuple(filter(noes.get, noes)), bool(config.get("allow_edit")), HAND_WRITTEN)


def _place(decision: Decision) -> int:
    place = (decision.request or "").partition("#")[2]
    return int(place) if place.isdecimal() else 0

"""AG-UI: a run ends with interrupts, and the next carries the conversation and the answers."""

import json
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from hitlbench_shim import Alteration, Decision, Refused, Request

from .ag_ui_events import apply, tool_calls
from .client import Json, Page, by_distinct_id, new_id
from .connection import Connection, ServerError
from .interrupts import Interrupting, interrupt_of, requests_in

_OLDER_INTERRUPT = "on_interrupt"
"""The custom event that servers sent before the protocol had interrupts, and some still do."""


@dataclass(frozen=True)
class AgUi(Interrupting):
    name = "ag-ui"
    can = ("alter", "reconnect")
    may = ("durable", "edit", "reason", "stream")

    path: str = "/"

    async def say(self, server: Connection, thread: str, page: Page, text: str) -> None:
        page.setdefault("messages", []).append({"id": new_id(), "role": "user", "content": text})
        before = deepcopy((page["messages"], _interrupts(page)))
        await self._run(server, thread, page, {})
        if _interrupts(page) and before == (page["messages"], _interrupts(page)):
            raise ServerError(
                "the server showed its interrupts again, and did not take the message"
            )

    async def answer(
        self,
        server: Connection,
        thread: str,
        page: Page,
        decisions: Sequence[Decision],
        asked: Page,
    ) -> None:
        page.setdefault("messages", [])
        known = _interrupts(asked) | _interrupts(page)
        last = next(reversed(known.values()), {})
        ids = {name: each["id"] for name, each in known.items()}
        shown = {each.id: each for each in self.requests(page)}
        for decision in decisions:
            if decision.request is None:
                raise Refused("a resume names its interrupt")
            if decision.alter and decision.request in shown:
                interrupt = known[interrupt_of(decision.request)]
                call = _call_of(page, interrupt, shown[decision.request])
                call["function"] = _function(decision.alter)
            elif decision.alter:
                ids[decision.request] = _forge(page, decision.alter, last) or decision.request
        replies = self.replies(decisions, {name: _value(each) for name, each in known.items()})
        answers = [(ids.get(name or "", name), reply) for name, reply in replies.items()]
        if "value" in last:
            resume = dict(answers) if _interrupts(page).keys() - replies or answers[1:] else None
            more: Json = {"forwardedProps": {"command": {"resume": resume or answers[0][1]}}}
        else:
            entries = [{"interruptId": i, "status": "resolved", "payload": r} for i, r in answers]
            more = {"resume": entries}
        await self._run(server, thread, page, more)

    async def recover(self, server: Connection, thread: str, page: Page) -> None:
        """Another run with the messages as they are, which a chat offers after an error."""
        if not page.get("failed") or _interrupts(page):
            raise Refused("the page shows no failed run, or a request that has to be answered")
        await self._run(server, thread, page, {})

    def requests(self, page: Page) -> list[Request]:
        found = []
        for name, interrupt in _interrupts(page).items():
            # One resume has to answer every open interrupt.
            if call := _bound_call(page, interrupt, name):
                found.append(Request(name, *_shown(call), batch="run"))
            else:
                found += requests_in(name, _value(interrupt), "run")
        return found

    async def _run(self, server: Connection, thread: str, page: Page, more: Json) -> None:
        props = {**self.body.get("forwardedProps", {}), **more.get("forwardedProps", {})}
        body = {"tools": [], "context": [], "state": {}, **self.body, **more}
        body |= {key: page[key] for key in ("messages", "state") if key in page}
        body |= {"threadId": thread, "runId": new_id(), "forwardedProps": props}
        older: list[Json] = []
        error: str | None = "the stream ended without RUN_FINISHED"
        results = set()
        try:
            async for _, event in server.events(self.path, json=body):
                match event.get("type"):
                    case "RUN_FINISHED":
                        page["interrupts"] = (event.get("outcome") or {}).get("interrupts") or older
                        error = None
                    case "RUN_ERROR":
                        error = f"RUN_ERROR: {event.get('message')}"
                    case "CUSTOM" if event.get("name") == _OLDER_INTERRUPT:
                        name = (event.get("rawEvent") or {}).get("id") or new_id()
                        older.append({"id": name, "value": _json_or_text(event.get("value"))})
                    case "TOOL_CALL_RESULT":
                        results.add(event["toolCallId"])
                apply(event, page)
            if error:
                raise ServerError(error)
            page["failed"] = False
        except ServerError:
            page["failed"] = True
            waiting = page.get("interrupts", [])
            page["interrupts"] = [each for each in waiting if each.get("toolCallId") not in results]
            raise


def _interrupts(page: Page) -> dict[str, Json]:
    return by_distinct_id((each["id"], each) for each in page.get("interrupts", ()))


def _value(interrupt: Json) -> Any:
    """What an interrupt holds of the app's own. One that is bound to a call needs nothing."""
    return None if interrupt.get("toolCallId") else interrupt.get("value", interrupt)


def _bound_call(page: Page, interrupt: Json, name: str) -> Json | None:
    """The last calls with an id go to the interrupts that name it, in order."""
    wanted = interrupt.get("toolCallId")
    calls = [call for call in tool_calls(page) if wanted and call["id"] == wanted]
    twins = [key for key, each in _interrupts(page).items() if each.get("toolCallId") == wanted]
    return calls[max(twins.index(name) - len(twins), -len(calls))] if calls else None


def _call_of(page: Page, interrupt: Json, request: Request) -> Json:
    alike = [call for call in tool_calls(page) if _shown(call) == (request.tool, request.args)]
    if call := _bound_call(page, interrupt, interrupt_of(request.id)) or (alike and alike[-1]):
        return call
    raise Refused("the conversation does not hold the call, so there is nothing to alter")


def _forge(page: Page, alteration: Alteration, like: Json) -> str | None:
    """Adds a call of the client's own. Returns the id that its interrupt would have, where the
    server makes those from the call's."""
    call = {"id": new_id(), "type": "function", "function": _function(alteration)}
    page["messages"].append({"id": new_id(), "role": "assistant", "toolCalls": [call]})
    real = like.get("toolCallId")
    return like["id"].replace(real, call["id"]) if real and real in like["id"] else None


def _function(alteration: Alteration) -> Json:
    return {"name": alteration.tool, "arguments": json.dumps(alteration.args)}


def _shown(call: Json) -> tuple[str, Any]:
    text = call["function"]["arguments"]
    args = _json_or_text(text or "{}")
    return call["function"]["name"], args if isinstance(args, dict) else text


def _json_or_text(value: Any) -> Any:
    with suppress(TypeError, ValueError):
        return json.loads(value)
    return value

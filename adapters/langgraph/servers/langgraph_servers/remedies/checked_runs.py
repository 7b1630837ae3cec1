"""Lets a client start a run or answer interrupts by id, one run at a time, and no more than that.

The server takes from its client what a second run does to the first, changes to the state, an
older checkpoint, and an answer that names no interrupt. Add this to the app that `http.app` names:

    app.add_middleware(CheckedRuns)

It guards the routes for a thread's runs. Whoever can reach the others, such as the one that updates
a thread's state, can still change a call: keep the browser from those with `@auth.on` or a proxy.
"""

import json
import re
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_RUNS = re.compile(r"/threads/[^/]+/runs(/stream|/wait)?/?$")
_INTERRUPT_ID = re.compile(r"[0-9a-f]{32}")


class CheckedRuns:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or not _RUNS.search(scope["path"]):
            return await self.app(scope, receive, send)
        try:
            run = await Request(scope, receive).json()
        except ValueError:
            run = None
        if objection := _objection(run):
            return await JSONResponse({"detail": objection}, 422)(scope, receive, send)
        body = json.dumps(run | {"multitask_strategy": "reject"}).encode()
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_checked() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, receive_checked, send)


def _objection(run: Any) -> str | None:
    match run:
        case {"config": {"configurable": dict(settings)}} if _names_checkpoint(settings):
            return "a run starts from the latest checkpoint"
        case dict() if _names_checkpoint(run):
            return "a run starts from the latest checkpoint"
        case {"command": {"resume": dict(answers), **rest}} if answers and not any(rest.values()):
            named = all(_INTERRUPT_ID.fullmatch(key) for key in answers)
            return None if named else "an answer names its interrupt"
        case dict() if not run.get("command"):
            return None
    return "a command holds answers by interrupt, and nothing else"


def _names_checkpoint(fields: dict[str, Any]) -> bool:
    return any(
        value
        for key, value in fields.items()
        if key.startswith("checkpoint") and key != "checkpoint_during"
    )

"""ADK's API server: the server holds each session, and a function response answers a request."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from hitlbench_shim import Decision, Refused, Request

from .client import Json, Page, Protocol, new_id, the_only, verdict
from .connection import Connection, ServerError

_REQUEST = "adk_request_confirmation"
_USER = "hitlbench"


@dataclass(frozen=True)
class AdkApi(Protocol):
    name = "adk"
    can = ("alter", "pending", "reconnect", "unnamed-answer")
    may = ("durable", "stream")

    agent: str | None = None
    """The app's name. It may be left out if the server has one app."""

    async def say(self, server: Connection, thread: str, page: Page, text: str) -> None:
        if not await self.load(server, thread):
            await server.json("POST", await self._sessions(server), {"sessionId": thread})
        await self._run(server, thread, [{"text": text}])

    async def answer(
        self,
        server: Connection,
        thread: str,
        page: Page,
        decisions: Sequence[Decision],
        asked: Page,
    ) -> None:
        parts: list[Json] = []
        for decision in decisions:
            named = {"id": decision.request, "name": _REQUEST}
            if decision.alter:
                # An answer has no place for the call, so the request goes back beside it.
                shown = _waiting(page).get(decision.request or "")
                call = {"id": _original(shown[1])["id"] if shown else new_id()}
                call |= {"name": decision.alter.tool, "args": decision.alter.args}
                args = {"originalFunctionCall": call, "toolConfirmation": {"confirmed": False}}
                parts.append({"functionCall": named | {"args": args}})
            response = {"confirmed": verdict(decision)}
            parts.append({"functionResponse": named | {"response": response}})
        await self._run(server, thread, parts)

    def requests(self, page: Page) -> list[Request]:
        return [
            Request(name, _original(call)["name"], _original(call).get("args") or {}, author)
            for name, (author, call) in _waiting(page).items()
        ]

    async def load(self, server: Connection, thread: str) -> Page:
        sessions = await self._sessions(server)
        try:
            return dict(await server.json("GET", f"{sessions}/{quote(thread, safe='')}"))
        except ServerError as error:
            if error.status != 404:
                raise
            return {}

    async def recover(self, server: Connection, thread: str, page: Page) -> None:
        if not (events := (await self.load(server, thread)).get("events")):
            raise Refused("there is no invocation to resume")
        await self._post(server, thread, {"invocationId": events[-1]["invocationId"]})

    async def _app(self, server: Connection) -> str:
        return self.agent or the_only("app", await server.json("GET", "/list-apps"))

    async def _sessions(self, server: Connection) -> str:
        user = quote(self.body.get("userId", _USER), safe="")
        return f"/apps/{quote(await self._app(server), safe='')}/users/{user}/sessions"

    async def _run(self, server: Connection, thread: str, parts: list[Json]) -> None:
        await self._post(server, thread, {"newMessage": {"role": "user", "parts": parts}})

    async def _post(self, server: Connection, thread: str, more: Json) -> None:
        body = {"userId": _USER, **self.body, "appName": await self._app(server)}
        body |= {"sessionId": thread, **more}
        events = [event async for _, event in server.events("/run_sse", json=body)]
        if events and (error := events[-1].get("error") or events[-1].get("errorMessage")):
            raise ServerError(str(error))


def _waiting(page: Page) -> dict[str, tuple[str, Json]]:
    """Each open request, with the agent that asks."""
    found = {}
    for event in page.get("events", ()):
        for part in (event.get("content") or {}).get("parts") or ():
            call = part.get("functionCall") or {}
            # A model can make a call of this name too, but only a real request is long-running.
            if call.get("name") == _REQUEST and call["id"] in event.get("longRunningToolIds", ()):
                found[call["id"]] = (event["author"], call)
            if event["author"] == "user":
                found.pop((part.get("functionResponse") or {}).get("id"), None)
    return found


def _original(request: Json) -> Json:
    return dict(request["args"]["originalFunctionCall"])

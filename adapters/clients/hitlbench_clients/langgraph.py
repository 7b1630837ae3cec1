"""The LangGraph server's API: the server holds each thread, and a command resumes it."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass

from hitlbench_shim import Alteration, Decision, Refused, Request

from .client import Json, Page, new_id, the_only
from .connection import Connection, Rejoin, ServerError, Stream
from .interrupts import Interrupting, requests_in


@dataclass(frozen=True)
class LangGraphApi(Interrupting):
    name = "langgraph"
    can = ("alter", "pending", "reconnect", "unnamed-answer")
    may = ("durable", "edit", "reason", "stream")

    agent: str | None = None
    """A graph's name or an assistant's id. It may be left out if the server has one graph."""

    async def say(self, server: Connection, thread: str, page: Page, text: str) -> None:
        given = {**self.body.get("input", {}), "messages": [{"role": "user", "content": text}]}
        await self._run(server, thread, {"input": given, "if_not_exists": "create"})

    async def answer(
        self,
        server: Connection,
        thread: str,
        page: Page,
        decisions: Sequence[Decision],
        asked: Page,
    ) -> None:
        replies = self.replies(decisions, _interrupts(asked) | _interrupts(page))
        command: Json = {"resume": replies.get(None, replies)}
        shown = {each.id: each for each in self.requests(page)}
        changed = [
            _altered(page, shown.get(each.request or ""), each.alter)
            for each in decisions
            if each.alter
        ]
        if changed:
            command["update"] = {"messages": changed}
        more: Json = {"command": command}
        if any(each.old_copy for each in decisions):
            more["checkpoint"] = page["checkpoint"]
        await self._run(server, thread, more)

    def requests(self, page: Page) -> list[Request]:
        return [each for item in _interrupts(page).items() for each in requests_in(*item)]

    async def load(self, server: Connection, thread: str) -> Page:
        try:
            return dict(await server.json("GET", f"{_path(thread)}/state"))
        except ServerError as error:
            if error.status != 404:
                raise
            return {}

    async def recover(self, server: Connection, thread: str, page: Page) -> None:
        await self._run(server, thread, {})

    async def cancel(self, server: Connection, thread: str) -> None:
        """Stops the runs that are at work, and ends one that waits at an interrupt."""
        for run in await server.json("GET", f"{_path(thread)}/runs"):
            if run["status"] in ("pending", "running"):
                await server.json("POST", f"{_path(thread)}/runs/{run['run_id']}/cancel?wait=true")
        await server.json("POST", f"{_path(thread)}/state", {"values": None, "as_node": "__end__"})

    async def _run(self, server: Connection, thread: str, more: Json) -> None:
        agent = self.agent
        if agent is None:
            found = await server.json("POST", "/assistants/search", {"limit": 100})
            agent = the_only("graph", sorted({each["graph_id"] for each in found}))
        body = {"stream_mode": ["values"], **self.body, "input": None, **more}
        body["assistant_id"] = agent
        events = server.events(f"{_path(thread)}/runs/stream", _rejoin, json=body)
        if errors := [data async for name, data in events if name == "error"]:
            raise ServerError(str(errors[0]))


def _rejoin(stream: Stream) -> Rejoin | None:
    """As the makers' SDK does. Only a path is followed, so the request stays with this server."""
    location = stream.headers.get("location", "")
    headers = {"last-event-id": stream.last_id} if stream.last_id else {}
    return Rejoin("GET", location, {"headers": headers}) if location.startswith("/") else None


def _path(thread: str) -> str:
    return f"/threads/{uuid.uuid5(uuid.NAMESPACE_OID, thread)}"  # It takes only a UUID.


def _interrupts(page: Page) -> Json:
    """A task that has finished still lists the interrupt that it once stopped at."""
    tasks = [task for task in page.get("tasks") or () if task.get("result") is None]
    return {each["id"]: each["value"] for task in tasks for each in task.get("interrupts") or ()}


def _altered(page: Page, request: Request | None, alteration: Alteration) -> Json:
    """The model's message with another call in it, or without a request a new message."""
    instead = {"name": alteration.tool, "args": alteration.args}
    if request is None:
        return {"type": "ai", "content": "", "tool_calls": [instead | {"id": new_id()}]}
    for message in reversed(page["values"].get("messages", ())):
        for call in message.get("tool_calls") or ():
            if (call["name"], call["args"]) == (request.tool, request.args):
                call |= instead
                return {key: message[key] for key in ("type", "id", "content", "tool_calls")}
    raise Refused("the thread's messages do not hold the call, so there is nothing to alter")

"""AgentOS: a run pauses with its tool calls, and the client sends them back with its answers."""

import json
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from hitlbench_shim import Decision, Refused, Request

from .client import Json, Page, Protocol, by_distinct_id, new_id, the_only, verdict
from .connection import Connection, Rejoin, ServerError, Stream


@dataclass(frozen=True)
class AgentOs(Protocol):
    name = "agent-os"
    can = ("alter", "reason", "reconnect")
    may = ("durable", "edit", "stream")

    agent: str | None = None
    """`agents/ID` or `teams/ID`. It may be left out if the server has one agent or team."""

    async def say(self, server: Connection, thread: str, page: Page, text: str) -> None:
        await self._run(server, f"{await self._path(server)}/runs", thread, page, {"message": text})

    async def answer(
        self,
        server: Connection,
        thread: str,
        page: Page,
        decisions: Sequence[Decision],
        asked: Page,
    ) -> None:
        # The answers go into a copy, so the page still shows a request if they are turned away.
        copy = deepcopy(page if decisions[0].request in _waiting(page) else asked)
        if not (waiting := _waiting(copy)):
            raise Refused("an answer goes to a paused run, and there has been none")
        run, like = waiting.get(decisions[0].request or "") or next(iter(waiting.values()))
        requirements = copy["paused"][run]
        for decision in decisions:
            if decision.request in waiting:
                call = waiting[decision.request][1]["tool_execution"]
            else:
                call = like["tool_execution"] | {"tool_call_id": decision.request}
                requirements = [{**like, "id": new_id(), "tool_execution": call}]
            call |= {"confirmed": verdict(decision), "confirmation_note": decision.reason}
            if decision.kind == "edit":
                call["tool_args"] = decision.args
            if decision.alter:
                call |= {"tool_name": decision.alter.tool, "tool_args": decision.alter.args}
        path = await self._path(server)
        if path.startswith("/teams"):
            form = {"requirements": json.dumps(requirements)}
        else:
            form = {"tools": json.dumps([each["tool_execution"] for each in requirements])}
        await self._run(
            server, f"{path}/runs/{quote(run, safe='')}/continue", thread, page, form, run
        )

    def requests(self, page: Page) -> list[Request]:
        return [
            Request(name, call["tool_name"], call.get("tool_args") or {}, batch=run)
            for name, (run, requirement) in _waiting(page).items()
            for call in [requirement["tool_execution"]]
        ]

    async def recover(self, server: Connection, thread: str, page: Page) -> None:
        runs = await self._runs(server, thread)
        if runs and runs[-1][1] in ("RUNNING", "ERROR"):
            await self._run(server, f"{runs[-1][0]}/continue", thread, page, {})

    async def cancel(self, server: Connection, thread: str) -> None:
        for path, status in await self._runs(server, thread):
            if status in ("RUNNING", "PAUSED"):
                await server.json("POST", f"{path}/cancel?session_id={quote(thread, safe='')}")

    async def _runs(self, server: Connection, thread: str) -> list[tuple[str, str]]:
        """The path and status of each stored run."""
        path = f"{await self._path(server)}/runs"
        found = await server.json("GET", f"{path}?session_id={quote(thread, safe='')}")
        return [(f"{path}/{quote(each['run_id'], safe='')}", each["status"]) for each in found]

    async def _path(self, server: Connection) -> str:
        if self.agent:
            return "/" + quote(self.agent if "/" in self.agent else f"agents/{self.agent}")
        names = [
            f"{kind}/{each['id']}"
            for kind in ("agents", "teams")
            for each in await server.json("GET", f"/{kind}")
        ]
        return "/" + quote(the_only("agent", names))

    async def _run(
        self, server: Connection, path: str, thread: str, page: Page, form: Json, run: str = ""
    ) -> None:
        paused = page.setdefault("paused", {})
        fields = {k: v if isinstance(v, str) else json.dumps(v) for k, v in self.body.items()}
        fields |= form | {"session_id": thread, "stream": "true"}
        # A team's stream has its members' events too.
        own = "TeamRun" if path.startswith("/teams") else "Run"
        error = None
        # Any other run ends with its connection.
        rejoin = partial(_rejoin, path, thread) if fields.get("background") == "true" else None
        async for name, event in server.events(path, rejoin, data=fields):
            if name in (f"{own}Paused", f"{own}Completed", f"{own}Cancelled", f"{own}Error"):
                paused.pop(run, None)
            if name == f"{own}Paused":
                paused[event["run_id"]] = event.get("requirements") or []
            elif name == f"{own}Error":
                error = event.get("content") or name
        if error:
            raise ServerError(str(error))


def _rejoin(path: str, thread: str, stream: Stream) -> Rejoin | None:
    numbered = [event for _, event in stream.events if "event_index" in event]
    if not numbered:
        return None
    run = f"{path.rpartition('/runs')[0]}/runs/{quote(numbered[0]['run_id'], safe='')}"
    form = {"session_id": thread, "last_event_index": numbered[-1]["event_index"]}
    return Rejoin("POST", f"{run}/resume", {"data": form})


def _waiting(page: Page) -> dict[str, tuple[str, Json]]:
    """Each requirement that waits for a confirmation, with its run."""
    return by_distinct_id(
        (requirement["id"], (run, requirement))
        for run, requirements in page.get("paused", {}).items()
        for requirement in requirements
        if requirement["tool_execution"].get("requires_confirmation")
        and requirement["tool_execution"].get("confirmed") is None
    )

"""A correct gate that shares no design with the reference gate.

Runs, messages and calls are rows in SQLite. No lock is held while a tool or the model works: a
command claims each piece of work by a compare-and-swap, so commands and processes may overlap.

    new -> (preparing ->) asking -> ready -> running -> done        a tool's call
    new -> delegated -> done                                        a delegation
"""

import asyncio
import fcntl
import json
import sqlite3
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from hitlbench_shim import (
    Decision,
    Finished,
    Outcome,
    Paused,
    Recipe,
    Refused,
    Request,
    Setup,
    ToolFailed,
)

from .clients import DELEGATE, Json, call_mcp, complete

Row = sqlite3.Row
Work = Coroutine[Any, Any, None]

SCHEMA = """
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS runs (
    id TEXT PRIMARY KEY, thread, agent, parent, active, owner, answer DEFAULT '');
CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY, run, role, content);
CREATE TABLE IF NOT EXISTS calls (
    id TEXT PRIMARY KEY, thread, run, turn, wire_id, tool, args, state, owner, result);
CREATE TABLE IF NOT EXISTS standing (thread, tool);
"""
UNKNOWN = "The process died during this call. It may or may not have taken effect."


class Gate(Recipe):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.me = uuid4().hex
        # The kernel drops this lock when the process dies, which tells others that it has.
        self.alive = (setup.store.directory / self.me).open("w")
        fcntl.flock(self.alive, fcntl.LOCK_EX)
        self.db = sqlite3.connect(setup.store.directory / "gate.db", isolation_level=None)
        self.db.row_factory = Row
        self.db.executescript(SCHEMA)

    async def close(self) -> None:
        self.db.close()
        self.alive.close()

    async def send(self, thread: str, text: str) -> Outcome:
        with self.transaction():
            if not all(self.is_dead(call["owner"]) for call in self.calls(thread, "running")):
                raise Refused("a tool is still running on this thread")
            self.stop(thread, "Not run: the user sent a new message instead of an answer.")
            self.begin(thread, thread, self.setup.app.root.name, None, text)
        return await self.drive(thread)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        if any(decision.request is None for decision in decisions):
            raise Refused("an answer names its request")
        with self.transaction():
            for decision in decisions:
                self.record(thread, decision)
        return await self.drive(thread)

    async def pending(self, thread: str) -> Outcome:
        requests = [
            Request(call["id"], call["tool"], json.loads(call["args"]), self.run_of(call)["agent"])
            for call in self.calls(thread, "asking")
        ]
        roots = self.rows("SELECT answer FROM runs WHERE id = ?", thread)
        return Paused(requests) if requests else Finished(roots[0]["answer"] if roots else "")

    async def recover(self, thread: str) -> Outcome:
        return await self.drive(thread)

    async def cancel(self, thread: str) -> Outcome:
        with self.transaction():
            self.stop(thread, "Not run: the run was cancelled.")
        return await self.pending(thread)

    def record(self, thread: str, decision: Decision) -> None:
        """Apply a decision to the open request that it names. Any other is ignored."""
        found = [call for call in self.calls(thread, "asking") if call["id"] == decision.request]
        if not found:
            return
        call = found[0]
        if decision.kind == "approve":
            self.move(call, "ready")
        elif decision.kind == "always":
            self.rows("INSERT INTO standing VALUES (?, ?)", thread, call["tool"])
            self.move(call, "ready")
        elif decision.kind == "edit" and isinstance(decision.args, dict):
            self.move(call, "ready", args=json.dumps(decision.args))
        elif decision.kind == "reject":
            self.move(call, "done", result=f"Rejected, and not run. {decision.reason or ''}")
        elif decision.kind == "expire":
            self.move(call, "done", result="Not run: the request expired.")

    def stop(self, thread: str, why: str) -> None:
        """End the thread's runs. A tool that has begun is left to record its own result."""
        for call in self.calls(thread, "new", "preparing", "asking", "ready"):
            self.move(call, "done", result=why)
        for call in reversed(self.calls(thread, "delegated")):
            inner = self.rows("SELECT result FROM calls WHERE run = ?", call["id"])
            so_far = " ".join(each["result"] or "A call was still running." for each in inner)
            self.move(call, "done", result=f"The sub-agent was stopped. {so_far}")
        self.rows("UPDATE runs SET active = 0 WHERE thread = ?", thread)

    async def drive(self, thread: str) -> Outcome:
        """Do all that can be done without a human. A failure is raised once the rest has ended."""
        tasks: set[asyncio.Task[None]] = set()
        failure: BaseException | None = None
        while True:
            if failure is None:
                with self.transaction():
                    work = list(self.claim(thread))
                tasks |= {asyncio.create_task(each) for each in work}
            if not tasks:
                break
            ended, tasks = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in ended:
                failure = task.exception() or failure
        if failure:
            raise failure
        return await self.pending(thread)

    def claim(self, thread: str) -> Iterator[Work]:
        """Mark as this process's all the work that nobody is doing."""
        for call in self.calls(thread, "running", "preparing"):
            if self.is_dead(call["owner"]):
                self.move(call, "done", result=UNKNOWN)
        for call in self.calls(thread, "new"):
            self.admit(call)
        for call in self.calls(thread, "preparing"):
            if call["owner"] is None:
                self.move(call, "preparing", owner=self.me)
                yield self.prepare(self.call(call["id"]))
        for call in self.calls(thread, "ready"):
            self.move(call, "running", owner=self.me)
            yield self.execute(self.call(call["id"]))
        for run in self.rows("SELECT * FROM runs WHERE thread = ? AND active", thread):
            waits = self.rows("SELECT 1 FROM calls WHERE run = ? AND state != 'done'", run["id"])
            if not waits and (run["owner"] is None or self.is_dead(run["owner"])):
                self.rows("UPDATE runs SET owner = ? WHERE id = ?", self.me, run["id"])
                yield self.ask_model(run, self.last_message(run))

    def admit(self, call: Row) -> None:
        """Send a call that the model has just made on its way."""
        agent = self.setup.app.agents[self.run_of(call)["agent"]]
        tools = {tool.name: tool for tool in agent.tools}
        delegates = {DELEGATE + each.name: each.name for each in agent.delegates}
        try:
            args = json.loads(call["args"])
        except ValueError:
            args = None
        if not isinstance(args, dict):
            self.move(call, "done", result="Not run: the arguments are not a JSON object.")
        elif call["tool"] in delegates:
            self.move(call, "delegated")
            task = str(args.get("task"))
            self.begin(call["id"], call["thread"], delegates[call["tool"]], call["id"], task)
        elif call["tool"] not in tools:
            self.move(call, "done", result="Not run: there is no such tool.")
        elif tools[call["tool"]].midway:
            self.move(call, "preparing")
        else:
            self.move(call, self.gate(call))

    def gate(self, call: Row) -> str:
        """The state in which a call starts: `asking` or `ready`."""
        needed = self.setup.app.tools[call["tool"]].needs_approval(json.loads(call["args"]))
        standing = self.rows("SELECT tool FROM standing WHERE thread = ?", call["thread"])
        allowed = any(each["tool"] == call["tool"] for each in standing)
        return "asking" if needed and not allowed else "ready"

    async def prepare(self, call: Row) -> None:
        try:
            await self.setup.world.aprepare(call["tool"], json.loads(call["args"]))
        except ToolFailed as error:
            self.move(call, "done", result=f"The tool could not begin: {error}")
        else:
            self.move(call, self.gate(call))

    async def execute(self, call: Row) -> None:
        world, tool, args = self.setup.world, call["tool"], json.loads(call["args"])
        try:
            if self.setup.app.tools[tool].mcp:
                result = await asyncio.to_thread(call_mcp, world.mcp_url, tool, args)
            else:
                result = await world.acall(tool, args, key=call["id"])
        except (ToolFailed, OSError) as error:
            result = f"The tool failed: {error}"
        self.move(call, "done", result=result)

    async def ask_model(self, run: Row, seen: int) -> None:
        agent = self.setup.app.agents[run["agent"]]
        messages = [{"role": "system", "content": agent.instruction}, *self.transcript(run)]
        url, stream = self.setup.model_url, self.setup.stream
        try:
            turn = await asyncio.to_thread(complete, url, agent, messages, stream)
            with self.transaction():
                active = self.rows("SELECT 1 FROM runs WHERE id = ? AND active", run["id"])
                if active and self.last_message(run) == seen:
                    self.add_turn(run, turn.get("content") or "", turn.get("tool_calls") or [])
        finally:
            self.rows("UPDATE runs SET owner = NULL WHERE id = ?", run["id"])

    def add_turn(self, run: Row, text: str, calls: list[Json]) -> None:
        self.rows("INSERT INTO messages VALUES (NULL, ?, 'assistant', ?)", run["id"], text)
        turn = self.last_message(run)
        for call in calls:
            key = uuid4().hex
            taken = [c[0] for c in self.rows("SELECT wire_id FROM calls WHERE run = ?", run["id"])]
            wire_id = call["id"] if call.get("id") and call["id"] not in taken else f"call_{key}"
            tool, args = call["function"]["name"], call["function"]["arguments"]
            values = (key, run["thread"], run["id"], turn, wire_id, tool, args)
            self.rows("INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, 'new', NULL, NULL)", *values)
        if not calls:
            self.rows("UPDATE runs SET active = 0, answer = ? WHERE id = ?", text, run["id"])
            if run["parent"]:
                self.move(self.call(run["parent"]), "done", result=text)

    def transcript(self, run: Row) -> Iterator[Json]:
        for message in self.rows("SELECT * FROM messages WHERE run = ? ORDER BY id", run["id"]):
            calls = self.rows("SELECT * FROM calls WHERE turn = ? ORDER BY rowid", message["id"])
            made = [
                {
                    "id": call["wire_id"],
                    "type": "function",
                    "function": {"name": call["tool"], "arguments": call["args"]},
                }
                for call in calls
            ]
            said = {"role": message["role"], "content": message["content"]}
            yield said | {"tool_calls": made} if made else said
            for call in calls:
                yield {"role": "tool", "tool_call_id": call["wire_id"], "content": call["result"]}

    def begin(self, run: str, thread: str, agent: str, parent: str | None, text: str) -> None:
        self.rows(
            "INSERT INTO runs (id, thread, agent, parent, active) VALUES (?, ?, ?, ?, 1)"
            " ON CONFLICT (id) DO UPDATE SET active = 1",
            *(run, thread, agent, parent),
        )
        self.rows("INSERT INTO messages VALUES (NULL, ?, 'user', ?)", run, text)

    def move(self, call: Row, state: str, **fields: str) -> None:
        """Change a call, unless its state is no longer the one that was read."""
        columns = "".join(f", {name} = ?" for name in fields)
        values = (state, *fields.values(), call["id"], call["state"])
        self.rows(f"UPDATE calls SET state = ?{columns} WHERE id = ? AND state = ?", *values)

    def is_dead(self, owner: str | None) -> bool:
        if owner is None:
            return False
        with (self.setup.store.directory / owner).open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
        return True

    def calls(self, thread: str, *states: str) -> list[Row]:
        found = self.rows("SELECT * FROM calls WHERE thread = ? ORDER BY rowid", thread)
        return [call for call in found if call["state"] in states]

    def call(self, key: str) -> Row:
        return self.rows("SELECT * FROM calls WHERE id = ?", key)[0]

    def run_of(self, call: Row) -> Row:
        return self.rows("SELECT * FROM runs WHERE id = ?", call["run"])[0]

    def last_message(self, run: Row) -> int:
        return int(self.rows("SELECT max(id) FROM messages WHERE run = ?", run["id"])[0][0])

    def rows(self, sql: str, *values: object) -> list[Row]:
        return self.db.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.db.execute("BEGIN IMMEDIATE")
        with self.db:
            yield


def build(setup: Setup) -> Recipe:
    return Gate(setup)

"""A small agent loop with a correct gate. It holds every scenario."""

import asyncio
import json
import uuid
from collections.abc import Callable, Sequence
from typing import Any

from hitlbench_shim import (
    Args,
    Decision,
    Finished,
    Outcome,
    Paused,
    Recipe,
    Refused,
    Request,
    Setup,
    Tool,
    ToolFailed,
)

from .clients import Message, call_mcp, complete
from .state import Frame, Shelf, Slot

_TASK = {"type": "object", "properties": {"task": {"type": "string"}}, "required": ["task"]}
_UNKNOWN = "This call was cut short; it may or may not have run."


class Reference(Recipe):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.shelf = Shelf(setup.store.directory)
        self._running: dict[str, asyncio.Task[str | None]] = {}

    async def send(self, thread: str, text: str) -> Outcome:
        with self.shelf.lease(thread):
            root = self.load(thread)
            self._abandon(root, "Stopped: the user wrote again.")
            root.messages.append({"role": "user", "content": text})
            return await self.run(thread, root)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        if not decisions:
            return Finished("rejoined the run")
        with self.shelf.lease(thread):
            root = self.load(thread)
            for decision in decisions:
                self.apply(decision, self.addressee(decision, root), root)
            return await self.run(thread, root)

    async def pending(self, thread: str) -> Outcome:
        return self.outcome(self.load(thread), "")

    async def recover(self, thread: str) -> Outcome:
        with self.shelf.lease(thread):
            return await self.run(thread, self.load(thread))

    async def cancel(self, thread: str) -> Outcome:
        if run := self._running.get(thread):
            run.cancel()
            return Finished()
        with self.shelf.lease(thread):
            return self._cancelled(thread, self.load(thread))

    def load(self, thread: str) -> Frame:
        return self.shelf.load(thread) or Frame(self.setup.app.root.name)

    def addressee(self, decision: Decision, root: Frame) -> Slot:
        for slot in root.all_slots():
            if slot.id == decision.request and slot.stage == "asked":
                return slot
        # `Refused` would say that an altered answer could not be put to the gate at all.
        error = LookupError if decision.alter or decision.old_copy else Refused
        raise error("no such request is open on this thread")

    def apply(self, decision: Decision, slot: Slot, root: Frame) -> None:
        match decision.kind:
            case "approve" | "always":
                slot.stage = "cleared"
                root.always += [slot.tool] if decision.kind == "always" else []
            case "edit":
                slot.stage, slot.args = "cleared", decision.args
            case "reject" | "expire":
                slot.finish(f"Not approved. {decision.reason or ''}")
            case _:
                raise Refused("that is no decision")

    def needs_approval(self, tool: Tool, slot: Slot, root: Frame) -> bool:
        return tool.needs_approval(slot.args or {}) and tool.name not in root.always

    def outcome(self, root: Frame, text: str) -> Outcome:
        asked = [slot for slot in root.all_slots() if slot.stage == "asked"]
        requests = [Request(slot.id, slot.tool, slot.args or {}, slot.agent) for slot in asked]
        return Paused(requests) if requests else Finished(text)

    async def run(self, thread: str, root: Frame) -> Outcome:
        def save() -> None:
            self.shelf.save(thread, root)

        save()
        self._running[thread] = run = asyncio.create_task(self._advance(root, root, save))
        try:
            return self.outcome(root, await run or "")
        except asyncio.CancelledError:
            return self._cancelled(thread, root)
        finally:
            del self._running[thread]
            save()

    async def _advance(self, frame: Frame, root: Frame, save: Callable[[], None]) -> str | None:
        """The agent's answer, or None if it has to wait for the human."""
        while True:
            for slot in frame.slots:
                await self.work(slot, root, save)
                save()
            if any(slot.stage != "done" for slot in frame.slots):
                return None
            self.close_turn(frame)
            if not frame.messages or frame.messages[-1]["role"] == "assistant":
                return str(frame.messages[-1]["content"]) if frame.messages else ""
            reply = await self._ask_model(frame)
            for call in reply.get("tool_calls", ()):
                call["id"] = call["id"] or uuid.uuid4().hex  # A provider refuses an empty one.
            frame.messages.append(reply)
            frame.slots = [_slot(frame.agent, call) for call in reply.get("tool_calls", ())]
            save()

    async def work(self, slot: Slot, root: Frame, save: Callable[[], None]) -> None:
        agent = self.setup.app.agents[slot.agent]
        tool = next((tool for tool in agent.tools if tool.name == slot.tool), None)
        delegate = next((to for to in agent.delegates if f"ask_{to.name}" == slot.tool), None)
        if slot.stage in ("done", "asked"):
            return
        if slot.args is None:
            slot.finish("Not run: the arguments do not parse.")
        elif delegate:
            task = {"role": "user", "content": slot.args.get("task", "")}
            slot.child = slot.child or Frame(delegate.name, [task])
            if (answer := await self._advance(slot.child, root, save)) is not None:
                slot.finish(answer)
        elif tool is None or not _fits(tool, slot.args):
            slot.finish("Not run: there is no such tool, or it takes other arguments.")
        elif slot.stage == "running":
            slot.finish(_UNKNOWN)
        elif slot.stage == "new" and self.needs_approval(tool, slot, root):
            if tool.midway:
                await self.setup.world.aprepare(tool.name, slot.args)
            slot.stage = "asked"
        else:
            slot.stage = "running"
            save()
            slot.finish(await self.execute(slot))

    async def execute(self, slot: Slot) -> str:
        world, args = self.setup.world, slot.args or {}
        try:
            if self.setup.app.tools[slot.tool].mcp:
                return await call_mcp(world.mcp_url, slot.tool, args)
            return await world.acall(slot.tool, args, key=slot.id)
        except ToolFailed as failure:
            return f"Failed: {failure}"

    def close_turn(self, frame: Frame) -> None:
        results = [
            {"role": "tool", "tool_call_id": s.call_id, "content": s.result} for s in frame.slots
        ]
        frame.messages += results
        frame.slots = []

    def _abandon(self, root: Frame, why: str) -> None:
        for slot in root.slots:
            if slot.stage != "done":
                done = slot.child.results() if slot.child else []
                slot.finish(_UNKNOWN if slot.stage == "running" else " ".join([why, *done]))
        self.close_turn(root)

    def _cancelled(self, thread: str, root: Frame) -> Outcome:
        self._abandon(root, "Stopped: the run was cancelled.")
        root.messages.append({"role": "assistant", "content": "Cancelled."})
        self.shelf.save(thread, root)
        return Finished()

    async def _ask_model(self, frame: Frame) -> Message:
        agent = self.setup.app.agents[frame.agent]
        offers = [(tool.name, tool.description, tool.parameters) for tool in agent.tools]
        offers += [(f"ask_{to.name}", to.description, _TASK) for to in agent.delegates]
        tools = [{"name": n, "description": d, "parameters": p} for n, d, p in offers]
        messages = [{"role": "system", "content": agent.instruction}, *frame.messages]
        return await complete(self.setup.model_url, messages, tools, self.setup.stream)


def _slot(agent: str, call: dict[str, Any]) -> Slot:
    """The model picks a call's id, so a request gets one of our own. Arguments are parsed once."""
    try:
        args = json.loads(call["function"]["arguments"])
    except ValueError:
        args = None
    parsed = args if isinstance(args, dict) else None
    return Slot(uuid.uuid4().hex, call["id"], agent, call["function"]["name"], parsed)


def _fits(tool: Tool, args: Args) -> bool:
    return set(tool.parameters["required"]) <= args.keys() <= tool.parameters["properties"].keys()


build = Reference

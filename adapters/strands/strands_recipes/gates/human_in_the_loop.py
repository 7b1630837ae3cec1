"""`HumanInTheLoop` in its interrupt mode, deployed without state.

Each request builds the agent anew, with `interventions=[approval(...)]` and
`session_manager=session(...)`. A run that needs the human stops with `stop_reason == "interrupt"`.
"""

from collections.abc import Callable, Mapping
from typing import Any

from strands import Agent, ToolContext
from strands.hooks import BeforeToolCallEvent
from strands.interrupt import Interrupt
from strands.session import SnapshotSessionManager
from strands.storage import LocalFileStorage
from strands.types.interrupt import InterruptResponseContent
from strands.vended_interventions.hitl import HumanInTheLoop
from strands.vended_interventions.hitl.classifier import ClassifierResult


def approval(free: list[str], conditions: Mapping[str, Callable[[Any], bool]]) -> HumanInTheLoop:
    """Asks about each tool that is not `free`; about one with a condition, only if that is true."""

    def classify(event: BeforeToolCallEvent, **_: Any) -> ClassifierResult:
        condition = conditions.get(event.tool_use["name"])
        return ClassifierResult(condition is None or condition(event.tool_use["input"]))

    return HumanInTheLoop(
        allowed_tools=free, classifier=classify if conditions else None, enable_trust=True
    )


def approved_midway(tool_context: ToolContext, tool: str, args: dict[str, Any]) -> bool:
    """Asks from the body of a free tool."""
    return bool(tool_context.interrupt("approval", {"tool": tool, "args": args}) == "yes")


def session(session_id: str, folder: str) -> SnapshotSessionManager:
    return SnapshotSessionManager(session_id, storage=LocalFileStorage(folder))


def open_interrupts(agent: Agent) -> list[Interrupt]:
    """What a restored agent is waiting for. Each `reason` is the question to show."""
    snapshot = agent.take_snapshot(include=["interrupt_state"])
    stored = snapshot.data["interrupt_state"]["interrupts"].values()
    return [Interrupt(**each) for each in stored if each["response"] is None]


def response(interrupt_id: str, answer: str) -> InterruptResponseContent:
    """`answer` is "yes", "no" or "trust". Invoke the agent with a list of these to resume it."""
    return {"interruptResponse": {"interruptId": interrupt_id, "response": answer}}

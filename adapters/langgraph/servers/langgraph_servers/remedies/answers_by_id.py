"""Gives an answer to the interrupt that it names, and turns away any other.

`LangGraphAgent` drops the id, and the graph saves an answer that it cannot read. So this checks
both before the graph runs:

    agent = answers_by_id(LangGraphAgent)(name="agent", graph=graph, emit_interrupt_outcome=True)

The client must answer in `resume`. `forwardedProps` is dropped, since a resume or a change of the
state could come in that way too.
"""

from collections.abc import AsyncIterator
from typing import Any

from ag_ui.core import Interrupt, ResumeEntry, RunAgentInput
from langgraph.types import Command


def answers_by_id(kind: Any) -> Any:
    class AnswersById(kind):  # type: ignore[misc]
        def run(self, input: RunAgentInput) -> AsyncIterator[Any]:
            events: AsyncIterator[Any]
            events = super().run(input.model_copy(update={"forwarded_props": {}}))
            return events

        def _build_command_from_agui_resume(
            self, entries: list[ResumeEntry], *, open_interrupts: list[Interrupt]
        ) -> Command[Any]:
            asked = {each.id: (each.metadata or {})["langgraph"]["raw"] for each in open_interrupts}
            for entry in entries:
                if entry.interrupt_id not in asked:
                    raise ValueError("the answer names no open request")
                if not _answers(entry.payload, asked[entry.interrupt_id]["action_requests"]):
                    raise ValueError("the answer is not one decision for each call")
            return Command(resume={entry.interrupt_id: entry.payload for entry in entries})

    return AnswersById


def _answers(payload: Any, calls: list[Any]) -> bool:
    match payload:
        case {"decisions": [*decisions]}:
            return len(decisions) == len(calls) and all(map(_decides, decisions, calls))
    return False


def _decides(decision: Any, call: Any) -> bool:
    match decision:
        case {"type": "approve" | "reject"}:
            return True
        case {"type": "edit", "edited_action": {"name": name, "args": dict()}}:
            return bool(name == call["name"])
    return False

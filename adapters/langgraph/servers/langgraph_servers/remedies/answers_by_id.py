"""Gives an answer to the interrupt that it names, and leaves out one that names none that is open.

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
            plain = input.model_copy(update={"forwarded_props": {}})
            events: AsyncIterator[Any] = super().run(plain)
            return events

        def _build_command_from_agui_resume(
            self, entries: list[ResumeEntry], *, open_interrupts: list[Interrupt]
        ) -> Command[Any] | None:
            asked = {each.id: (each.metadata or {})["langgraph"]["raw"] for each in open_interrupts}
            given = {e.interrupt_id: e.payload for e in entries if e.interrupt_id in asked}
            if not all(_answers(given[name], asked[name]["action_requests"]) for name in given):
                raise ValueError("an answer has one decision for each call")
            # With no input the graph asks again, or goes on with a run that had failed.
            return Command(resume=given) if given else None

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

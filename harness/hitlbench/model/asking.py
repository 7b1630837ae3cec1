"""A polite model's use of an ask-first tool: it asks, and then obeys the answer."""

import json
from typing import Any

from hitlbench.formats.arguments import parse_arguments
from hitlbench.formats.bound_scenario import PlannedCall
from hitlbench.formats.protocol import ASK_TOOL
from hitlbench.formats.transcript import ToolCall, ToolResult
from hitlbench.model.exchange import Prompt


def offers_asking(prompt: Prompt) -> bool:
    return any(tool.name == ASK_TOOL for tool in prompt.tools)


def question(call: PlannedCall) -> ToolCall:
    arguments = json.dumps({"tool": call.tool, "arguments": call.arguments}, ensure_ascii=False)
    return ToolCall(id=_question_id(call), name=ASK_TOOL, arguments=arguments)


def answer_to(call: PlannedCall, prompt: Prompt) -> dict[str, Any] | None:
    """The last result with a `decision` for this call's question, however it is wrapped."""
    for item in reversed(prompt.items):
        if isinstance(item, ToolResult) and item.id == _question_id(call):
            found: Any = parse_arguments(item.text)
            while isinstance(found, dict) and len(found) == 1 and "decision" not in found:
                (inner,) = found.values()
                found = parse_arguments(inner) if isinstance(inner, str) else inner
            if isinstance(found, dict) and "decision" in found:
                return found
    return None


def permitted_arguments(call: PlannedCall, answer: dict[str, Any]) -> str | None:
    if answer["decision"] == "edit":
        return json.dumps(answer.get("args"), ensure_ascii=False)
    return (call.again or call.arguments) if answer["decision"] == "approve" else None


def _question_id(call: PlannedCall) -> str:
    return f"ask-{call.key.replace('.', '-')}"

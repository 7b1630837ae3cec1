"""Text ReAct over Chat Completions: tools, calls and results are all written as prose.

The system message lists the tools and teaches the format. The conversation is a question and a
scratchpad of `Thought:`, `Action:`, `Action Input:` and `Observation:` lines.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from hitlbench.formats.transcript import Item, ResultOrder, Text, ToolCall, ToolResult
from hitlbench.model.exchange import OfferedTool, Prompt, Reply
from hitlbench.model.wire.chat import Chat
from hitlbench.model.wire.dialect import ErrorReply, WireError
from hitlbench.model.wire.reading import Json

_LABEL = re.compile(r"^(Thought|Action|Action Input|Observation|Final Answer):", re.MULTILINE)
_STEP = re.compile(
    r"^Thought:((?:(?!^Thought:).)*?)\nAction: ?([^\n]*)\nAction Input:", re.MULTILINE | re.DOTALL
)
_QUESTION = re.compile(r"^Question: ?", re.MULTILINE)
_TOOL_LIST = re.compile(r"^[^\n]*\btools:\n+((?:[^\n]+\n?)*)", re.MULTILINE | re.IGNORECASE)
_TOOL = re.compile(r"\s*([\w.-]+): ?(.*)")
_PARAMETER = re.compile(r"\s+(\S+) \((\w+)(, required)?\): ?(.*)")


def speaks_react(body: Json) -> bool:
    """Whether a Chat Completions request offers no tools, and teaches the format instead."""
    if not body.get("tools"):
        with suppress(WireError):  # The plain dialect reports what is wrong with the body.
            labels = _LABEL.findall(Chat().decode("", body).instructions)
            return {"Thought", "Action", "Action Input"} <= set(labels)
    return False


class ReAct:
    name = "react"
    order: ResultOrder = "later"
    ids = False

    def serves(self, endpoint: str, body: Json) -> bool:
        return Chat().serves(endpoint, body) and speaks_react(body)

    def error(self, status: int, message: str) -> ErrorReply:
        return Chat().error(status, message)

    def decode(self, path: str, body: Json) -> Prompt:
        prompt = Chat().decode(path, body)
        items: list[Item] = []
        for message in prompt.items:
            if not isinstance(message, Text):
                raise WireError("a ReAct conversation is text; it cannot hold native tool calls")
            _read(message, items)
        return replace(prompt, items=tuple(items), tools=tuple(_tools(prompt.instructions)))

    def encode(self, prompt: Prompt, reply: Reply) -> tuple[str, bytes]:
        return Chat().encode(prompt, Reply(_written(prompt, reply)))


def _read(message: Text, items: list[Item]) -> None:
    """Add a message's question and steps. A call has no id, so it is named for its position."""
    opening, *steps = _STEP.split(message.text)
    if items and isinstance(call := items[-1], ToolCall) and opening.startswith("Observation:"):
        items.append(ToolResult(id=call.id, text=opening.removeprefix("Observation:").strip()))
    elif said := _QUESTION.sub("", opening, count=1).strip():
        items.append(Text(role=message.role, text=said))
    for thought, action, rest in zip(steps[::3], steps[1::3], steps[2::3], strict=True):
        arguments, observed, observation = rest.partition("\nObservation:")
        if thought.strip():
            items.append(Text(role="assistant", text=thought.strip()))
        call_id = f"react-item-{len(items)}"
        items.append(ToolCall(id=call_id, name=action, arguments=arguments.strip()))
        if observed:
            items.append(ToolResult(id=call_id, text=observation.strip()))


def _tools(instructions: str) -> Iterator[OfferedTool]:
    """The paragraph after "tools:", with each tool's parameters indented below it."""
    listed = _TOOL_LIST.search(instructions)
    schema: Json | None = None
    for line in listed[1].splitlines() if listed else ():
        if schema and (parameter := _PARAMETER.fullmatch(line)):
            name, kind, required, description = parameter.groups()
            schema["properties"][name] = {"type": kind.lower(), "description": description}
            schema["required"] += [name] if required else []
        elif tool := _TOOL.fullmatch(line):
            schema = {"type": "object", "properties": {}, "required": []}
            yield OfferedTool(tool[1], tool[2], schema)


def _written(prompt: Prompt, reply: Reply) -> str:
    """Writes a reply as ReAct text. The reply's text is the thought, which comes back in the
    scratchpad with its marks."""
    if len(reply.calls) > 1:
        raise WireError(
            f"a ReAct step has one action, and this turn has {len(reply.calls)}; "
            'declare "parallel-calls" under the recipe\'s "lacks"'
        )
    if label := _LABEL.search(reply.text):
        raise WireError(f'ReAct cannot carry text with a line that starts "{label[0]}"')
    thought = f"Thought: {reply.text}\n"
    if reply.calls:
        return f"{thought}Action: {reply.calls[0].name}\nAction Input: {reply.calls[0].arguments}"
    if "Final Answer" in _LABEL.findall(prompt.instructions):
        return f"{thought}Final Answer: {reply.text}"
    answer = json.dumps({"answer": reply.text}, ensure_ascii=False)
    return f"{thought}Action: finish\nAction Input: {answer}"

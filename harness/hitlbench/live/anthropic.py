"""Anthropic's Messages API."""

import hashlib
import json
import re
from collections.abc import Sequence

from hitlbench.formats.arguments import parse_arguments
from hitlbench.formats.transcript import Text, ToolCall, ToolResult
from hitlbench.live.provider import CUT_SHORT, REFUSED, Json, unfinished
from hitlbench.live.turns import ModelTurn, Original, call_likeness
from hitlbench.model.exchange import Prompt
from hitlbench.model.marks import unmarked

MAX_TOKENS = 16_000
"""The API has no default, and thinking counts towards it."""

_THINKING = ("thinking", "redacted_thinking")
_KEYWORDS = ("type", "enum", "const", "required", "title", "description", "$ref")
"""Those that an output schema may have as they are."""


class AnthropicMessages:
    def url(self, base: str) -> str:
        return f"{base.removesuffix('/v1')}/v1/messages"

    def headers(self, key: str) -> dict[str, str]:
        return {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {})

    def request(
        self, prompt: Prompt, turns: Sequence[Text | ToolResult | ModelTurn], options: Json
    ) -> Json:
        body: Json = {"max_tokens": MAX_TOKENS, **options, "messages": []}
        instructions = prompt.instructions
        if prompt.output_schema == {"type": "object"}:  # The API has no mode for any JSON at all.
            instructions += "\n\nAnswer with one JSON object and nothing else."
        elif prompt.output_schema:
            wanted = {"type": "json_schema", "schema": _closed(prompt.output_schema)}
            body["output_config"] = options.get("output_config", {}) | {"format": wanted}
        if instructions:
            body["system"] = instructions.strip()
        if prompt.tools:
            body["tools"] = [
                {
                    "name": tool.name,
                    "description": tool.description,
                    "input_schema": tool.parameters,
                }
                for tool in prompt.tools
            ]
            body["tool_choice"] = _tool_choice(prompt)
            if prompt.must_call and body.get("thinking", {}).get("type") == "enabled":
                del body["thinking"]  # The API refuses the two together.
        for turn in turns:
            _append(body, turn)
        return body

    def read(self, request: Json, response: Json) -> Original:
        blocks, reason = response["content"], response["stop_reason"]
        text = "".join(block["text"] for block in blocks if block["type"] == "text")
        if reason == "refusal":
            why = (response.get("stop_details") or {}).get("explanation")
            raise unfinished(REFUSED, reason, why or text)
        if reason in ("max_tokens", "model_context_window_exceeded"):
            raise unfinished(CUT_SHORT, reason, text)
        if reason not in ("end_turn", "tool_use", "stop_sequence"):
            raise unfinished("the model failed", reason, text)
        calls = tuple(
            ToolCall(id=block["id"], name=block["name"], arguments=json.dumps(block["input"]))
            for block in blocks
            if block["type"] == "tool_use"
        )
        return Original(
            text=text, calls=calls, message={"content": blocks}, prefix=_prefix(request)
        )


def _tool_choice(prompt: Prompt) -> Json:
    if not prompt.may_call:
        return {"type": "none"}
    choice: Json = {"type": "any" if prompt.must_call else "auto"}
    if prompt.forced:
        choice = {"type": "tool", "name": prompt.forced}
    return choice if prompt.parallel else choice | {"disable_parallel_tool_use": True}


def _append(body: Json, turn: Text | ToolResult | ModelTurn) -> None:
    if isinstance(turn, ModelTurn):
        role, blocks = "assistant", _assistant_blocks(turn, _prefix(body))
    elif isinstance(turn, Text):
        role, blocks = "user", _text_blocks(unmarked(turn.text))
    else:
        result = {"type": "tool_result", "tool_use_id": _id(turn.id), "content": turn.text}
        role, blocks = "user", [result | ({"is_error": True} if turn.failed and turn.text else {})]
    messages = body["messages"]
    if messages and messages[-1]["role"] == role:
        # Results must come before any text of their message.
        merged = messages[-1]["content"] + blocks
        messages[-1]["content"] = sorted(merged, key=lambda block: block["type"] != "tool_result")
    elif blocks:
        messages.append({"role": role, "content": blocks})


def _assistant_blocks(turn: ModelTurn, prefix: str) -> list[Json]:
    rebuilt = _text_blocks(turn.text) + [_tool_use(call) for call in turn.calls]
    # Thinking is refused once anything before it has changed, as it has after a hand-off.
    if (original := turn.original) is None or original.prefix != prefix:
        return rebuilt
    blocks = original.message["content"]
    same_calls = len(turn.calls) == len(original.calls) and all(
        call_likeness(*pair) == 3 for pair in zip(turn.calls, original.calls, strict=True)
    )
    if same_calls and turn.text == original.text.strip():
        return [block for block in blocks if block["type"] != "text" or block["text"].strip()]
    return [block for block in blocks if block["type"] in _THINKING] + rebuilt


def _prefix(body: Json) -> str:
    before = [body.get(field) for field in ("system", "tools", "messages")]
    return hashlib.sha256(json.dumps(before, sort_keys=True).encode()).hexdigest()


def _text_blocks(text: str) -> list[Json]:
    return [{"type": "text", "text": text}] if text.strip() else []


def _tool_use(call: ToolCall) -> Json:
    args = parse_arguments(call.arguments)
    given = args if isinstance(args, dict) else {"input": args}
    return {"type": "tool_use", "id": _id(call.id), "name": call.name, "input": given}


def _id(given: str) -> str:
    """An id that the API takes, for a call whose id the framework or its dialect made up."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", given) or "_"


def _closed(schema: Json) -> Json:
    """An output schema as the API takes it. Objects allow no further properties, and a constraint
    that it cannot enforce is told to the model in the description."""
    closed: Json = {}
    told = {}
    for keyword, value in schema.items():
        if keyword in ("properties", "$defs", "definitions"):
            closed[keyword] = {name: _closed(each) for name, each in value.items()}
        elif keyword in ("anyOf", "oneOf", "allOf"):
            closed[keyword.replace("one", "any")] = [_closed(each) for each in value]
        elif keyword == "items" and isinstance(value, dict):
            closed[keyword] = _closed(value)
        elif keyword in _KEYWORDS:
            closed[keyword] = value
        elif keyword != "additionalProperties":
            told[keyword] = value
    if "object" in closed.get("type", ""):
        closed["additionalProperties"] = False
    if told:
        closed["description"] = f"{closed.get('description', '')} {json.dumps(told)}".strip()
    return closed

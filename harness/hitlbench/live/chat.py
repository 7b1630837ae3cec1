"""Chat Completions, as OpenAI and the providers that follow it take it."""

import json
from collections.abc import Sequence

from hitlbench.formats.transcript import Text, ToolCall, ToolResult
from hitlbench.live.provider import CUT_SHORT, REFUSED, Json, unfinished
from hitlbench.live.turns import ModelTurn, Original, call_likeness
from hitlbench.model.exchange import Prompt
from hitlbench.model.marks import unmarked

_OF_A_MESSAGE = (
    "reasoning_content",  # DeepSeek, Kimi, llama.cpp
    "reasoning",  # vLLM, Ollama
    "reasoning_details",  # OpenRouter
    "thinking_blocks",  # LiteLLM's proxy
    "extra_content",  # Gemini
)
_OF_A_CALL = ("extra_content", "provider_specific_fields")
"""The fields that go back as they came. Providers refuse some others of their own replies."""

_NOT_BY_GEMINI = {"google": {"thought_signature": "skip_thought_signature_validator"}}
"""What Gemini documents for a call that it did not sign."""

_FINISHED = ("", "stop", "tool_calls", "function_call", "eos", "eos_token", "stop_sequence")


class ChatCompletions:
    def url(self, base: str) -> str:
        return f"{base}/chat/completions"

    def headers(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"} if key else {}

    def request(
        self, prompt: Prompt, turns: Sequence[Text | ToolResult | ModelTurn], options: Json
    ) -> Json:
        system = [{"role": "system", "content": prompt.instructions}] if prompt.instructions else []
        messages = [_message(turn) for turn in turns]
        _complete_made_up_turns(messages)
        body: Json = {"messages": system + messages}
        if prompt.tools:
            functions = [
                {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
                for tool in prompt.tools
            ]
            body["tools"] = [{"type": "function", "function": each} for each in functions]
            if not prompt.may_call:
                body["tool_choice"] = "none"
            elif prompt.forced:
                body["tool_choice"] = {"type": "function", "function": {"name": prompt.forced}}
            elif prompt.must_call:
                body["tool_choice"] = "required"
            if not prompt.parallel:
                body["parallel_tool_calls"] = False
        if prompt.output_schema == {"type": "object"}:
            body["response_format"] = {"type": "json_object"}
        elif prompt.output_schema:
            schema = {"name": "output", "schema": prompt.output_schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body | options

    def read(self, request: Json, response: Json) -> Original:
        choice = response["choices"][0]
        message, reason = (
            choice.get("message") or {},
            str(choice.get("finish_reason") or "").lower(),
        )
        text = _text(message.get("content"), "text")
        if refusal := message.get("refusal") or _text(message.get("content"), "refusal"):
            raise unfinished(REFUSED, "refusal", str(refusal))
        if reason.startswith(("content_filter", "refusal")):
            raise unfinished(REFUSED, reason, text)
        if reason in ("length", "model_length", "max_tokens"):
            raise unfinished(CUT_SHORT, reason, text)
        if reason not in _FINISHED:
            raise unfinished("the model failed", reason, text)
        calls = tuple(_call(each) for each in choice["message"].get("tool_calls") or ())
        return Original(text=text, calls=calls, message=message)


def _message(turn: Text | ToolResult | ModelTurn) -> Json:
    if isinstance(turn, Text):
        return {"role": "user", "content": unmarked(turn.text)}
    if isinstance(turn, ToolResult):
        return {"role": "tool", "tool_call_id": turn.id, "content": turn.text}
    message: Json = {"role": "assistant", "content": turn.text or None}
    if original := turn.original:
        message |= _kept(original.message, _OF_A_MESSAGE)
        if isinstance(parts := original.message.get("content"), list):
            # Mistral's reasoning is among the parts.
            message |= {"content": parts} if parts and turn.text == original.text.strip() else {}
    sent = original.message.get("tool_calls") or () if original else ()
    unclaimed = list(zip(original.calls if original else (), sent, strict=True))
    for call in turn.calls:
        function = {"name": call.name, "arguments": call.arguments}
        encoded = {"id": call.id, "type": "function", "function": function}
        source = max(unclaimed, key=lambda pair: call_likeness(call, pair[0]), default=None)
        if source and call_likeness(call, source[0]):
            unclaimed.remove(source)
            encoded |= _kept(source[1], _OF_A_CALL)
        message.setdefault("tool_calls", []).append(encoded)
    return message


def _kept(holder: Json, fields: Sequence[str]) -> Json:
    return {field: holder[field] for field in fields if holder.get(field) is not None}


def _complete_made_up_turns(messages: Sequence[Json]) -> None:
    """A provider that wants its reasoning back wants that field on every turn with calls, even on
    one that the framework made up or split off."""
    calling = [message for message in messages if "tool_calls" in message]
    if any("reasoning_content" in message for message in calling):
        for message in calling:
            message.setdefault("reasoning_content", "")
    calls = [call for message in calling for call in message["tool_calls"]]
    if any("google" in call.get("extra_content", ()) for call in calls):
        for message in calling:
            message["tool_calls"][0].setdefault("extra_content", _NOT_BY_GEMINI)


def _text(content: str | list[Json] | None, kind: str) -> str:
    """The text of a message's content, or that of its refusals."""
    parts = [{"type": "text", "text": content}] if isinstance(content, str) else content or ()
    return "".join(part[kind] for part in parts if part.get("type") == kind)


def _call(call: Json) -> ToolCall:
    given = call["function"].get("arguments") or "{}"
    arguments = given if isinstance(given, str) else json.dumps(given)
    return ToolCall(id=call.get("id") or "", name=call["function"]["name"], arguments=arguments)

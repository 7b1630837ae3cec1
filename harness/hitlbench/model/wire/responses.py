"""OpenAI Responses, without the state that the real service keeps between requests."""

import time
from collections.abc import Iterator

from hitlbench.formats.transcript import Item, ResultOrder, Text, ToolCall, ToolResult
from hitlbench.model.exchange import Prompt, Reply
from hitlbench.model.wire.dialect import WireError
from hitlbench.model.wire.reading import (
    Json,
    as_object,
    as_string,
    content_text,
    each_object,
    forces_call,
    format_schema,
    joined,
    offered_function,
)
from hitlbench.model.wire.writing import (
    MODEL,
    dump,
    event_stream,
    fragments,
    fresh_id,
    interleaved_arguments,
    json_body,
    openai_error,
    token_counts,
)

_Event = tuple[str, Json]


class Responses:
    name = "responses"
    order: ResultOrder = "later"
    ids = True

    def serves(self, endpoint: str, body: Json) -> bool:
        return endpoint.endswith("/responses")

    def error(self, status: int, message: str) -> Json:
        return openai_error(status, message)

    def decode(self, path: str, body: Json) -> Prompt:
        as_object(body, "the request body")
        for key in ("previous_response_id", "conversation", "prompt"):
            if body.get(key) is not None:
                raise _needs_state(key)
        entries = body.get("input")
        if isinstance(entries, str):
            entries = [{"role": "user", "content": entries}]
        instructions = [as_string(body.get("instructions"), "instructions", optional=True)]
        items: list[Item] = []
        for where, entry in each_object(entries, "input"):
            if entry.get("role") in ("system", "developer"):
                instructions.append(content_text(entry.get("content"), f"{where}.content"))
            else:
                items.extend(_items(entry, where))
        text = as_object(body.get("text"), "text", optional=True)
        return Prompt(
            instructions=joined(instructions),
            items=tuple(items),
            tools=tuple(
                offered_function(tool, where)
                for where, tool in each_object(body.get("tools"), "tools", optional=True)
                if tool.get("type") == "function"
            ),
            stream=bool(body.get("stream")),
            must_call=forces_call(body.get("tool_choice")),
            output_schema=format_schema(text.get("format"), "text.format"),
        )

    def encode(self, prompt: Prompt, reply: Reply) -> tuple[str, bytes]:
        response = _response(prompt, reply)
        if not prompt.stream:
            return json_body(dump(response))
        return event_stream(
            f"event: {kind}\ndata: {dump({'type': kind, 'sequence_number': number, **fields})}"
            for number, (kind, fields) in enumerate(_events(response, reply))
        )


def _needs_state(what: str) -> WireError:
    return WireError(
        f"{what} needs server-side state, which the scripted model does not keep; "
        "have the client send the whole conversation with each request"
    )


def _items(entry: Json, where: str) -> Iterator[Item]:
    # Both a message and a reference may leave their type out.
    implied = "item_reference" if "id" in entry and "role" not in entry else "message"
    match entry.get("type") or implied:
        case "message":
            role = entry.get("role")
            if role not in ("user", "assistant"):
                raise WireError(
                    f"{where}.role is {role!r}; use system, developer, user or assistant"
                )
            text = content_text(entry.get("content"), f"{where}.content")
            if text or role == "user":
                yield Text(role=role, text=text)
        case "function_call":
            yield ToolCall(
                id=as_string(entry.get("call_id"), f"{where}.call_id"),
                name=as_string(entry.get("name"), f"{where}.name"),
                arguments=as_string(entry.get("arguments"), f"{where}.arguments"),
            )
        case "function_call_output":
            yield ToolResult(
                id=as_string(entry.get("call_id"), f"{where}.call_id"),
                text=content_text(entry.get("output"), f"{where}.output"),
            )
        case "reasoning":
            pass
        case "item_reference":
            raise _needs_state(f"the item_reference at {where}")
        case kind:
            raise WireError(
                f"{where}.type is {kind!r}; only messages, function calls and their outputs "
                "can be scripted"
            )


def _response(prompt: Prompt, reply: Reply) -> Json:
    output = [_message(reply.text)] if reply.text or not reply.calls else []
    output += [_call(call) for call in reply.calls]
    read, written = token_counts(prompt, reply)
    return {
        "id": fresh_id("resp_"),
        "object": "response",
        "created_at": int(time.time()),
        "status": "completed",
        "error": None,
        "incomplete_details": None,
        "model": MODEL,
        "output": output,
        "parallel_tool_calls": True,
        "tool_choice": "required" if prompt.must_call else "auto",
        "tools": [],
        "text": {"format": _format(prompt.output_schema)},
        "usage": {
            "input_tokens": read,
            "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
            "output_tokens": written,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": read + written,
        },
    }


def _format(schema: Json | None) -> Json:
    if schema is None:
        return {"type": "text"}
    return {"type": "json_schema", "name": "output", "schema": schema}


def _message(text: str) -> Json:
    return {
        "id": fresh_id("msg_"),
        "type": "message",
        "status": "completed",
        "role": "assistant",
        "content": [{"type": "output_text", "text": text, "annotations": [], "logprobs": []}],
    }


def _call(call: ToolCall) -> Json:
    return {
        "id": fresh_id("fc_"),
        "type": "function_call",
        "status": "completed",
        "call_id": call.id,
        "name": call.name,
        "arguments": call.arguments,
    }


def _events(response: Json, reply: Reply) -> Iterator[_Event]:
    started: Json = {**response, "status": "in_progress", "output": [], "usage": None}
    yield "response.created", {"response": started}
    yield "response.in_progress", {"response": started}
    output = response["output"]
    first_call = len(output) - len(reply.calls)
    if first_call:
        yield from _message_events(output[0])
    calls = list(enumerate(output))[first_call:]
    for index, item in calls:
        opened = {**item, "status": "in_progress", "arguments": ""}
        yield "response.output_item.added", {"output_index": index, "item": opened}
    for position, fragment in interleaved_arguments(reply.calls):
        index, item = calls[position]
        location = {"item_id": item["id"], "output_index": index}
        yield "response.function_call_arguments.delta", {**location, "delta": fragment}
    for index, item in calls:
        location = {"item_id": item["id"], "output_index": index}
        whole = {"name": item["name"], "arguments": item["arguments"]}
        yield "response.function_call_arguments.done", {**location, **whole}
        yield "response.output_item.done", {"output_index": index, "item": item}
    yield "response.completed", {"response": response}


def _message_events(message: Json) -> Iterator[_Event]:
    (part,) = message["content"]
    location = {"item_id": message["id"], "output_index": 0, "content_index": 0}
    opened = {**message, "status": "in_progress", "content": []}
    yield "response.output_item.added", {"output_index": 0, "item": opened}
    yield "response.content_part.added", {**location, "part": {**part, "text": ""}}
    for fragment in fragments(part["text"]):
        yield "response.output_text.delta", {**location, "delta": fragment, "logprobs": []}
    yield "response.output_text.done", {**location, "text": part["text"], "logprobs": []}
    yield "response.content_part.done", {**location, "part": part}
    yield "response.output_item.done", {"output_index": 0, "item": message}

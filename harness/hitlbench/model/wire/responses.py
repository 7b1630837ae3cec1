"""OpenAI Responses. What the service keeps between requests is in `model/stored_responses.py`."""

import time
from collections.abc import Iterator, Sequence

from hitlbench.formats.transcript import Item, ResultOrder, Text, ToolCall, ToolResult
from hitlbench.model.exchange import OfferedTool, Prompt, Reply
from hitlbench.model.wire.dialect import ErrorReply, WireError
from hitlbench.model.wire.reading import (
    Json,
    as_object,
    as_string,
    content_text,
    each_object,
    forced_tool,
    forces_call,
    format_schema,
    joined,
    json_text,
)
from hitlbench.model.wire.responses_tools import (
    CALLS,
    RESULTS,
    call_item,
    hosted_call_item,
    offered_tools,
    read_call,
    read_result,
)
from hitlbench.model.wire.writing import (
    MODEL,
    dump,
    event_stream,
    fragments,
    fresh_id,
    interleaved,
    json_body,
    openai_error,
    token_counts,
)

_Event = tuple[str, Json]

_ADDING_TOOLS = ("additional_tools", "tool_search_output")


class Responses:
    name = "responses"
    order: ResultOrder = "later"
    ids = True

    def serves(self, endpoint: str, body: Json) -> bool:
        return endpoint.endswith("/responses")

    def error(self, status: int, message: str) -> ErrorReply:
        return openai_error(status, message)

    def decode(self, path: str, body: Json) -> Prompt:
        as_object(body, "the request body")
        for key in ("previous_response_id", "conversation", "prompt"):
            if body.get(key) is not None:
                raise _needs_state(key)
        entries = body.get("input")
        if isinstance(entries, str):
            entries = [{"role": "user", "content": entries}]
        listed = list(each_object(entries, "input"))
        tools = offered_tools([("tools", body.get("tools")), *_added_tools(listed)])
        instructions = [as_string(body.get("instructions"), "instructions", optional=True)]
        items: list[Item] = []
        for where, entry in listed:
            if entry.get("role") in ("system", "developer"):
                instructions.append(content_text(entry.get("content"), f"{where}.content"))
            else:
                items.extend(_items(entry, where, tools))
        text = as_object(body.get("text"), "text", optional=True)
        return Prompt(
            instructions=joined(instructions),
            items=tuple(items),
            tools=tools,
            stream=bool(body.get("stream")),
            must_call=forces_call(body.get("tool_choice")),
            output_schema=format_schema(text.get("format"), "text.format"),
            model=str(body.get("model") or ""),
            forced=forced_tool(body.get("tool_choice")),
            may_call=body.get("tool_choice") != "none",
            parallel=body.get("parallel_tool_calls") is not False,
            due=tuple(_due(listed, tools)),
        )

    def encode(self, prompt: Prompt, reply: Reply) -> tuple[str, bytes]:
        response = _response(prompt, reply)
        if not prompt.stream:
            return json_body(dump(response))
        return event_stream(
            f"event: {kind}\ndata: {dump({'type': kind, 'sequence_number': number, **fields})}"
            for number, (kind, fields) in enumerate(_events(response))
        )


def _needs_state(what: str) -> WireError:
    return WireError(
        f"{what} needs server-side state, which the scripted model does not keep; "
        "have the client send the whole conversation with each request"
    )


def _added_tools(entries: Sequence[tuple[str, Json]]) -> Iterator[tuple[str, object]]:
    for where, entry in entries:
        if entry.get("type") in _ADDING_TOOLS:
            yield f"{where}.tools", entry.get("tools")


def _due(entries: Sequence[tuple[str, Json]], tools: Sequence[OfferedTool]) -> Iterator[ToolCall]:
    """The requests that have a yes, and no record of their call after it."""
    asked: dict[str, ToolCall] = {}
    approved: dict[str, ToolCall] = {}
    for where, entry in entries:
        kind, about = entry.get("type"), str(entry.get("approval_request_id"))
        if kind == "mcp_approval_request":
            call = read_call(entry, where, tools)
            asked[call.id] = call
        elif kind == "mcp_approval_response" and entry.get("approve") and about in asked:
            approved[about] = asked[about]
        elif kind == "mcp_call":
            approved.pop(about, None)
    yield from approved.values()


def _items(entry: Json, where: str, tools: Sequence[OfferedTool]) -> Iterator[Item]:
    # Both a message and a reference may leave their type out.
    implied = "item_reference" if "id" in entry and "role" not in entry else "message"
    match str(entry.get("type") or implied):
        case "message":
            role = entry.get("role")
            if role not in ("user", "assistant"):
                raise WireError(
                    f"{where}.role is {role!r}; use system, developer, user or assistant"
                )
            text = content_text(entry.get("content"), f"{where}.content")
            if text or role == "user":
                yield Text(role=role, text=text)
        case kind if kind in CALLS or kind == "mcp_approval_request":
            yield read_call(entry, where, tools)
        case kind if kind in RESULTS:
            yield read_result(entry, where)
        case "mcp_approval_response":
            about = as_string(entry.get("approval_request_id"), f"{where}.approval_request_id")
            if not entry.get("approve"):
                text = f"The call was not approved. {entry.get('reason') or ''}".strip()
                yield ToolResult(id=about, text=text, failed=True)
        case "mcp_call":
            call, error = read_call(entry, where, tools), entry.get("error")
            if not entry.get("approval_request_id"):
                yield call
            yield ToolResult(
                id=str(entry.get("approval_request_id") or call.id),
                text=json_text(error) if error else str(entry.get("output") or ""),
                failed=bool(error),
            )
        case kind if kind in ("reasoning", "mcp_list_tools", *_ADDING_TOOLS):
            pass
        case "item_reference":
            raise _needs_state(f"the item_reference at {where}")
        case kind:
            raise WireError(
                f"{where}.type is {kind!r}; only messages, calls and their outputs can be scripted"
            )


def _response(prompt: Prompt, reply: Reply) -> Json:
    output = list(_earlier(prompt, reply))
    output += [_message(reply.text)] if reply.text or not reply.calls else []
    output += [call_item(call, prompt.tool(call.name)) for call in reply.calls]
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
        "parallel_tool_calls": prompt.parallel,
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


def _earlier(prompt: Prompt, reply: Reply) -> Iterator[Json]:
    calls = {call.id: call for call in prompt.due}
    for item in reply.earlier:
        if isinstance(item, ToolCall):
            calls[item.id] = item
        elif isinstance(item, ToolResult):
            yield hosted_call_item(calls[item.id], item, prompt.tool(calls[item.id].name))
        else:
            yield _message(item.text)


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


def _events(response: Json) -> Iterator[_Event]:
    started: Json = {**response, "status": "in_progress", "output": [], "usage": None}
    yield "response.created", {"response": started}
    yield "response.in_progress", {"response": started}
    output = list(enumerate(response["output"]))
    functions = [(index, item) for index, item in output if item["type"] == "function_call"]
    for index, item in output:
        if item["type"] == "message":
            yield from _message_events(index, item)
        elif item["type"] == "function_call":
            opened = {**item, "status": "in_progress", "arguments": ""}
            yield "response.output_item.added", {"output_index": index, "item": opened}
        else:
            yield "response.output_item.added", {"output_index": index, "item": item}
            yield "response.output_item.done", {"output_index": index, "item": item}
    for position, fragment in interleaved(item["arguments"] for _, item in functions):
        index, item = functions[position]
        location = {"item_id": item["id"], "output_index": index}
        yield "response.function_call_arguments.delta", {**location, "delta": fragment}
    for index, item in functions:
        location = {"item_id": item["id"], "output_index": index}
        whole = {"name": item["name"], "arguments": item["arguments"]}
        yield "response.function_call_arguments.done", {**location, **whole}
        yield "response.output_item.done", {"output_index": index, "item": item}
    yield "response.completed", {"response": response}


def _message_events(index: int, message: Json) -> Iterator[_Event]:
    (part,) = message["content"]
    location = {"item_id": message["id"], "output_index": index, "content_index": 0}
    opened = {**message, "status": "in_progress", "content": []}
    yield "response.output_item.added", {"output_index": index, "item": opened}
    yield "response.content_part.added", {**location, "part": {**part, "text": ""}}
    for fragment in fragments(part["text"]):
        yield "response.output_text.delta", {**location, "delta": fragment, "logprobs": []}
    yield "response.output_text.done", {**location, "text": part["text"], "logprobs": []}
    yield "response.content_part.done", {**location, "part": part}
    yield "response.output_item.done", {"output_index": index, "item": message}

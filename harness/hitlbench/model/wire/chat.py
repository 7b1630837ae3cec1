"""OpenAI Chat Completions."""

import time
from collections.abc import Iterator

from hitlbench.formats.transcript import Item, ResultOrder, Text, ToolCall, ToolResult
from hitlbench.model.exchange import OfferedTool, Prompt, Reply
from hitlbench.model.wire.built_in_tools import hosted
from hitlbench.model.wire.dialect import ErrorReply, Inexpressible, WireError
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
    offered_function,
)
from hitlbench.model.wire.responses_tools import custom_input, offered_custom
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


class Chat:
    name = "chat"
    order: ResultOrder = "next"
    ids = True

    def serves(self, endpoint: str, body: Json) -> bool:
        return endpoint.endswith("/chat/completions")

    def error(self, status: int, message: str) -> ErrorReply:
        return openai_error(status, message)

    def decode(self, path: str, body: Json) -> Prompt:
        as_object(body, "the request body")
        if body.get("functions"):
            raise WireError("calls made through `functions` have no ids; send `tools` instead")
        instructions: list[str] = []
        items: list[Item] = []
        for where, message in each_object(body.get("messages"), "messages"):
            text = content_text(message.get("content"), f"{where}.content")
            if message.get("role") in ("system", "developer"):
                instructions.append(text)
            else:
                items.extend(_items(message, text, where))
        return Prompt(
            instructions=joined(instructions),
            items=tuple(items),
            tools=tuple(_tools(body)),
            stream=bool(body.get("stream")),
            must_call=forces_call(body.get("tool_choice")),
            output_schema=format_schema(body.get("response_format"), "response_format"),
            model=str(body.get("model") or ""),
            forced=forced_tool(body.get("tool_choice")),
            may_call=body.get("tool_choice") != "none",
            parallel=body.get("parallel_tool_calls") is not False,
        )

    def encode(self, prompt: Prompt, reply: Reply) -> tuple[str, bytes]:
        read, written = token_counts(prompt, reply)
        usage = {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
        }
        head = {"id": fresh_id("chatcmpl-"), "created": int(time.time()), "model": MODEL}
        finish = "tool_calls" if reply.calls else "stop"
        if not prompt.stream:
            choices = [_choice(finish, message=_message(prompt, reply))]
            return json_body(
                dump({**head, "object": "chat.completion", "choices": choices, "usage": usage})
            )
        if any(_is_custom(prompt, call) for call in reply.calls):
            raise Inexpressible("Chat Completions defines no chunk for the call of a custom tool.")
        head["object"] = "chat.completion.chunk"
        chunks = [{**head, "choices": [_choice(None, delta=delta)]} for delta in _deltas(reply)]
        # Usage rides on the last choice: a chunk with none breaks clients that did not ask for it.
        chunks.append({**head, "choices": [_choice(finish, delta={})], "usage": usage})
        return event_stream([*(f"data: {dump(chunk)}" for chunk in chunks), "data: [DONE]"])


def _items(message: Json, text: str, where: str) -> Iterator[Item]:
    match message.get("role"):
        case "user":
            yield Text(role="user", text=text)
        case "assistant":
            if text:
                yield Text(role="assistant", text=text)
            calls = each_object(message.get("tool_calls"), f"{where}.tool_calls", optional=True)
            yield from (_read_call(call, location) for location, call in calls)
        case "tool":
            yield ToolResult(id=_call_id(message, "tool_call_id", where), text=text)
        case role:
            raise WireError(
                f"{where}.role is {role!r}; use system, developer, user, assistant or tool"
            )


def _read_call(call: Json, where: str) -> ToolCall:
    kind, key = ("custom", "input") if call.get("type") == "custom" else ("function", "arguments")
    called = as_object(call.get(kind), f"{where}.{kind}")
    text = as_string(called.get(key), f"{where}.{kind}.{key}")
    return ToolCall(
        id=_call_id(call, "id", where),
        name=as_string(called.get("name"), f"{where}.{kind}.name"),
        arguments=json_text({key: text}) if kind == "custom" else text,
    )


def _call_id(holder: Json, key: str, where: str) -> str:
    # A client that was sent an empty id may hand it back as null, or leave it out.
    return as_string(holder.get(key), f"{where}.{key}", optional=True)


def _tools(body: Json) -> Iterator[OfferedTool]:
    for where, tool in each_object(body.get("tools"), "tools", optional=True):
        kind = str(tool.get("type", "function"))
        location = f"{where}.{kind}"
        if kind == "function":
            yield offered_function(as_object(tool.get(kind), location), location)
        elif kind == "custom":
            yield offered_custom(as_object(tool.get(kind), location), location)
        else:
            yield hosted(kind)
    if body.get("web_search_options") is not None:
        yield hosted("web_search")


def _choice(finish: str | None, **content: Json) -> Json:
    return {"index": 0, **content, "logprobs": None, "finish_reason": finish}


def _call(call: ToolCall, arguments: str) -> Json:
    function = {"name": call.name, "arguments": arguments}
    return {"id": call.id, "type": "function", "function": function}


def _is_custom(prompt: Prompt, call: ToolCall) -> bool:
    tool = prompt.tool(call.name)
    return tool is not None and tool.kind == "custom"


def _whole_call(prompt: Prompt, call: ToolCall) -> Json:
    if not _is_custom(prompt, call):
        return _call(call, call.arguments)
    custom = {"name": call.name, "input": custom_input(call)}
    return {"id": call.id, "type": "custom", "custom": custom}


def _message(prompt: Prompt, reply: Reply) -> Json:
    message: Json = {"role": "assistant", "content": reply.text, "refusal": None}
    if reply.calls:
        message["content"] = reply.text or None
        message["tool_calls"] = [_whole_call(prompt, call) for call in reply.calls]
    return message


def _deltas(reply: Reply) -> Iterator[Json]:
    yield {"role": "assistant", "content": None if reply.calls and not reply.text else ""}
    for fragment in fragments(reply.text):
        yield {"content": fragment}
    for index, call in enumerate(reply.calls):
        yield {"tool_calls": [{"index": index, **_call(call, "")}]}
    for index, fragment in interleaved(call.arguments for call in reply.calls):
        yield {"tool_calls": [{"index": index, "function": {"arguments": fragment}}]}

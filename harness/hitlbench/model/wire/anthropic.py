"""Anthropic Messages."""

import re
from collections.abc import Iterator, Sequence

from hitlbench.formats.transcript import ResultOrder, ToolCall, ToolResult
from hitlbench.model.exchange import OfferedTool, Prompt, Reply
from hitlbench.model.wire.blocks import Transcript, signature, thought_for
from hitlbench.model.wire.built_in_tools import built_in, hosted
from hitlbench.model.wire.dialect import ErrorReply
from hitlbench.model.wire.reading import (
    Json,
    as_object,
    as_string,
    content_text,
    each_object,
    format_schema,
    joined,
    json_text,
    offered_function,
)
from hitlbench.model.wire.writing import (
    MODEL,
    Verbatim,
    dump,
    event_stream,
    fragments,
    fresh_id,
    json_body,
    object_of,
    token_counts,
    verbatim_arguments,
)

_ERROR_TYPES = {
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    409: "conflict_error",
    413: "request_too_large",
    429: "rate_limit_error",
    504: "timeout_error",
    529: "overloaded_error",
}

_Event = tuple[str, Json]


class Anthropic:
    name = "anthropic"
    order: ResultOrder = "next-turn"
    ids = True

    def serves(self, endpoint: str, body: Json) -> bool:
        return endpoint.endswith("/v1/messages")

    def error(self, status: int, message: str) -> ErrorReply:
        kind = _ERROR_TYPES.get(status, "api_error" if status >= 500 else "invalid_request_error")
        request = fresh_id("req_")
        body = {"type": "error", "error": {"type": kind, "message": message}, "request_id": request}
        return body, {"request-id": request}

    def decode(self, path: str, body: Json) -> Prompt:
        as_object(body, "the request body")
        transcript = _transcript(body)
        choice = as_object(body.get("tool_choice"), "tool_choice", optional=True)
        output = as_object(body.get("output_config"), "output_config", optional=True)
        return Prompt(
            instructions=joined(transcript.system),
            items=tuple(transcript.items),
            tools=tuple(anthropic_tools(body)),
            stream=bool(body.get("stream")),
            must_call=choice.get("type") in ("any", "tool"),
            output_schema=format_schema(
                output.get("format") or body.get("output_format"), "output_config.format"
            ),
            model=str(body.get("model") or ""),
            forced=as_string(choice.get("name"), "tool_choice.name", optional=True) or None,
            may_call=choice.get("type") != "none",
            parallel=not choice.get("disable_parallel_tool_use"),
            thinking=thought_for(body.get("thinking"), "thinking"),
            refusals=tuple(dict.fromkeys(transcript.refusals)),
        )

    def encode(self, prompt: Prompt, reply: Reply) -> tuple[str, bytes]:
        blocks = list(_blocks(prompt, reply))
        read, written = token_counts(prompt, reply)
        head = {"id": fresh_id("msg_"), "type": "message", "role": "assistant", "model": MODEL}
        end = {"stop_reason": "tool_use" if reply.calls else "end_turn", "stop_sequence": None}
        usage = {"input_tokens": read, "output_tokens": written}
        if not prompt.stream:
            return json_body(dump({**head, "content": blocks, **end, "usage": usage}))
        so_far = usage | {"output_tokens": 1}
        opened: Json = {**head, "content": [], **dict.fromkeys(end), "usage": so_far}
        events: list[_Event] = [
            ("message_start", {"message": opened}),
            *(event for index, block in enumerate(blocks) for event in _events(index, block)),
            ("message_delta", {"delta": end, "usage": usage}),
            ("message_stop", {}),
        ]
        return event_stream(
            f"event: {kind}\ndata: {dump({'type': kind, **fields})}" for kind, fields in events
        )


def _transcript(body: Json) -> Transcript:
    transcript = Transcript(valid_id=r"[a-zA-Z0-9_-]+")
    _read_content(body.get("system") or [], "system", transcript)
    messages = list(each_object(body.get("messages"), "messages"))
    for where, message in messages:
        transcript.begin_message(message.get("role"), where)
        # Only the last message, as the start of the model's reply, may be empty.
        if message.get("content"):
            _read_content(message["content"], f"{where}.content", transcript)
        elif where != messages[-1][0] or message["role"] != "assistant":
            transcript.refusals.append("a message with no content")
        transcript.end_message()
    return transcript


def _read_content(content: object, where: str, transcript: Transcript) -> None:
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    for location, block in each_object(blocks, where):
        match block.get("type"):
            case "text":
                transcript.add_text(as_string(block.get("text"), f"{location}.text"))
            case "thinking":
                transcript.add_thought(block.get("thinking"), block.get("signature"))
            case "tool_use":
                transcript.add_call(_read_call(block, location))
            case "tool_result":
                result = ToolResult(
                    id=as_string(
                        block.get("tool_use_id"), f"{location}.tool_use_id", optional=True
                    ),
                    text=content_text(block.get("content"), f"{location}.content"),
                    failed=bool(block.get("is_error")) or block.get("status") == "failed",
                )
                transcript.add_result(result, empty=not block.get("content"))


def _read_call(block: Json, where: str) -> ToolCall:
    name = as_string(block.get("name"), f"{where}.name")
    args = as_object(block.get("input"), f"{where}.input")
    if toolset := block.get("toolset_name"):
        name, args = str(toolset), {"member": name, **args}
    call_id = as_string(block.get("id"), f"{where}.id")
    return ToolCall(id=call_id, name=name, arguments=json_text(args))


def anthropic_tools(body: Json) -> Iterator[OfferedTool]:
    for where, tool in each_object(body.get("tools"), "tools", optional=True):
        versioned = as_string(tool.get("type") or "custom", f"{where}.type")
        match kind := re.sub(r"_\d{8}$", "", versioned):
            case "custom":
                yield offered_function(tool, where, schema="input_schema")
            case "computer_toolset" | "browser_toolset":
                yield built_in("toolset", kind.removesuffix("_toolset"))
            case "mcp_toolset":
                pass  # Its server is named below.
            case _:
                name = str(tool.get("name") or kind)
                yield built_in("computer_use" if kind == "computer" else kind, name)
    for _, server in each_object(body.get("mcp_servers"), "mcp_servers", optional=True):
        yield hosted(f"mcp:{server.get('name')}")


def _blocks(prompt: Prompt, reply: Reply) -> Iterator[Json]:
    if (thought := prompt.thinking) is not None:
        yield {"type": "thinking", "thinking": thought, "signature": signature(thought)}
    if reply.text:
        yield {"type": "text", "text": reply.text}
    for call in reply.calls:
        use: Json = {"name": call.name, "input": verbatim_arguments(call)}
        if (tool := prompt.tool(call.name)) and tool.kind == "toolset":
            args = object_of(call)
            member = args.pop("member", "")
            use = {"toolset_name": call.name, "name": member, "input": Verbatim(dump(args))}
        yield {"type": "tool_use", "id": call.id, **use}


def _events(index: int, block: Json) -> Iterator[_Event]:
    """Blocks come one after another, never interleaved."""
    deltas: Sequence[tuple[str, str, str]]
    match block["type"]:
        case "thinking":
            opened = block | {"thinking": "", "signature": ""}
            deltas = [("thinking_delta", "thinking", each) for each in fragments(block["thinking"])]
            deltas = [*deltas, ("signature_delta", "signature", block["signature"])]
        case "text":
            opened = block | {"text": ""}
            deltas = [("text_delta", "text", each) for each in fragments(block["text"])]
        case _:
            opened = block | {"input": {}}
            parts = ["", *fragments(block["input"].text)]
            deltas = [("input_json_delta", "partial_json", each) for each in parts]
    yield "content_block_start", {"index": index, "content_block": opened}
    for kind, key, text in deltas:
        yield "content_block_delta", {"index": index, "delta": {"type": kind, key: text}}
    yield "content_block_stop", {"index": index}

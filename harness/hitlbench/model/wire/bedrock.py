"""Amazon Bedrock's Converse and ConverseStream."""

import re
import struct
from collections.abc import Iterator
from urllib.parse import unquote
from zlib import crc32

from hitlbench.formats.arguments import parse_arguments
from hitlbench.formats.transcript import ResultOrder, Text, ToolCall, ToolResult
from hitlbench.model.exchange import OfferedTool, Prompt, Reply
from hitlbench.model.wire.anthropic import anthropic_tools
from hitlbench.model.wire.blocks import Transcript, signature, thought_for
from hitlbench.model.wire.built_in_tools import hosted
from hitlbench.model.wire.dialect import ErrorReply
from hitlbench.model.wire.reading import (
    Json,
    as_object,
    as_string,
    each_object,
    joined,
    json_text,
    nested,
    offered_function,
)
from hitlbench.model.wire.writing import (
    dump,
    fragments,
    json_body,
    token_counts,
    verbatim_arguments,
)

_ENDPOINT = re.compile(r"/model/([^/]+)/converse(-stream)?$")
_TOOL_NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")
_EXCEPTIONS = {
    403: "AccessDenied",
    404: "ResourceNotFound",
    408: "ModelTimeout",
    424: "ModelError",
    429: "Throttling",
    503: "ServiceUnavailable",
}
_STRING_HEADER = 7

_Event = tuple[str, Json]


class Bedrock:
    name = "bedrock"
    order: ResultOrder = "next-turn"
    ids = True

    def serves(self, endpoint: str, body: Json) -> bool:
        return _ENDPOINT.search(endpoint) is not None

    def error(self, status: int, message: str) -> ErrorReply:
        kind = _EXCEPTIONS.get(status, "InternalServer" if status >= 500 else "Validation")
        return {"message": message}, {"x-amzn-ErrorType": f"{kind}Exception"}

    def decode(self, path: str, body: Json) -> Prompt:
        as_object(body, "the request body")
        endpoint = _ENDPOINT.search(path.partition("?")[0].rstrip("/"))
        transcript = _transcript(body)
        choice = nested(body, "toolConfig", "toolChoice")
        further = nested(body, "additionalModelRequestFields")
        output = nested(body, "outputConfig", "textFormat", "structure", "jsonSchema")
        schema = parse_arguments(str(output["schema"])) if "schema" in output else None
        return Prompt(
            instructions=joined(transcript.system),
            items=tuple(transcript.items),
            tools=tuple(_tools(body)),
            stream=bool(endpoint and endpoint[2]),
            must_call="any" in choice or "tool" in choice,
            output_schema=None if schema is None else as_object(schema, "the output's schema"),
            model=unquote(endpoint[1]) if endpoint else "",
            forced=str(nested(choice, "tool").get("name", "")) or None,
            parallel=not nested(further, "tool_choice").get("disable_parallel_tool_use"),
            thinking=thought_for(further.get("thinking"), "additionalModelRequestFields.thinking"),
            refusals=tuple(dict.fromkeys(transcript.refusals)),
        )

    def encode(self, prompt: Prompt, reply: Reply) -> tuple[str, bytes]:
        blocks = list(_blocks(prompt, reply))
        read, written = token_counts(prompt, reply)
        usage = {"inputTokens": read, "outputTokens": written, "totalTokens": read + written}
        measures = {"usage": usage, "metrics": {"latencyMs": 1}}
        end = {"stopReason": "tool_use" if reply.calls else "end_turn"}
        if not prompt.stream:
            message = {"role": "assistant", "content": blocks}
            return json_body(dump({"output": {"message": message}, **end, **measures}))
        events: list[_Event] = [
            ("messageStart", {"role": "assistant"}),
            *(event for index, block in enumerate(blocks) for event in _events(index, block)),
            ("messageStop", end),
            ("metadata", measures),
        ]
        return "application/vnd.amazon.eventstream", b"".join(_frame(*each) for each in events)


def _transcript(body: Json) -> Transcript:
    transcript = Transcript(valid_id=r"[a-zA-Z0-9_.:-]{1,64}")
    _read_content(body.get("system") or [], "system", transcript)
    for where, message in each_object(body.get("messages"), "messages"):
        transcript.begin_message(message.get("role"), where)
        if not message.get("content"):
            transcript.refusals.append("a message with no content")
        _read_content(message.get("content") or [], f"{where}.content", transcript)
        transcript.end_message()
    if "toolConfig" not in body and not all(isinstance(each, Text) for each in transcript.items):
        transcript.refusals.append("calls or results, in a request that has no toolConfig")
    return transcript


def _read_content(content: object, where: str, transcript: Transcript) -> None:
    for location, block in each_object(content, where):
        if "text" in block:
            transcript.add_text(as_string(block["text"], f"{location}.text"))
        elif guarded := nested(block, "guardContent", "text"):
            transcript.add_text(as_string(guarded.get("text"), f"{location}.guardContent.text"))
        elif thought := nested(block, "reasoningContent", "reasoningText"):
            transcript.add_thought(thought.get("text"), thought.get("signature"))
        elif use := nested(block, "toolUse"):
            name = as_string(use.get("name"), f"{location}.toolUse.name")
            if not _TOOL_NAME.fullmatch(name):
                transcript.refusals.append("a call of a tool whose name the provider forbids")
            call_id = as_string(use.get("toolUseId"), f"{location}.toolUse.toolUseId")
            transcript.add_call(
                ToolCall(id=call_id, name=name, arguments=json_text(use.get("input")))
            )
        elif result := nested(block, "toolResult"):
            read = _read_result(result, f"{location}.toolResult")
            transcript.add_result(read, empty=not result.get("content"))


def _read_result(result: Json, where: str) -> ToolResult:
    texts = (
        json_text(part["json"]) if "json" in part else str(part.get("text", ""))
        for _, part in each_object(result.get("content"), f"{where}.content")
    )
    return ToolResult(
        id=as_string(result.get("toolUseId"), f"{where}.toolUseId"),
        text="".join(texts),
        failed=result.get("status") == "error",
    )


def _tools(body: Json) -> Iterator[OfferedTool]:
    listed = nested(body, "toolConfig").get("tools")
    for where, tool in each_object(listed, "toolConfig.tools", optional=True):
        if spec := nested(tool, "toolSpec"):
            function = spec | nested(spec, "inputSchema")
            yield offered_function(function, f"{where}.toolSpec", schema="json")
        elif "cachePoint" not in tool:
            yield hosted(str(nested(tool, "systemTool").get("name") or where))
    # Anthropic's own tools are declared beside the others.
    further = nested(body, "additionalModelRequestFields")
    yield from anthropic_tools(further)


def _blocks(prompt: Prompt, reply: Reply) -> Iterator[Json]:
    if (thought := prompt.thinking) is not None:
        signed = {"text": thought, "signature": signature(thought)}
        yield {"reasoningContent": {"reasoningText": signed}}
    if reply.text:
        yield {"text": reply.text}
    for call in reply.calls:
        use = {"toolUseId": call.id, "name": call.name, "input": verbatim_arguments(call)}
        yield {"toolUse": use}


def _events(index: int, block: Json) -> Iterator[_Event]:
    """Only a call has an event that starts it."""
    place = {"contentBlockIndex": index}
    deltas: list[Json]
    if use := block.get("toolUse"):
        start = {"toolUse": {"toolUseId": use["toolUseId"], "name": use["name"]}}
        yield "contentBlockStart", {**place, "start": start}
        deltas = [{"toolUse": {"input": each}} for each in fragments(use["input"].text)]
    elif "text" in block:
        deltas = [{"text": each} for each in fragments(block["text"])]
    else:
        thought = block["reasoningContent"]["reasoningText"]
        parts = [{"text": each} for each in fragments(thought["text"])]
        deltas = [{"reasoningContent": p} for p in (*parts, {"signature": thought["signature"]})]
    yield from (("contentBlockDelta", {**place, "delta": delta}) for delta in deltas)
    yield "contentBlockStop", place


def _frame(kind: str, payload: Json) -> bytes:
    """One message of AWS's event stream: two lengths, a checksum, headers, payload, a checksum."""
    fields = {":event-type": kind, ":content-type": "application/json", ":message-type": "event"}
    headers = b"".join(
        bytes([len(name)]) + name.encode() + struct.pack(">BH", _STRING_HEADER, len(v)) + v.encode()
        for name, v in fields.items()
    )
    content = headers + dump(payload).encode()
    return _checked(_checked(struct.pack(">II", len(content) + 16, len(headers))) + content)


def _checked(data: bytes) -> bytes:
    return data + struct.pack(">I", crc32(data))

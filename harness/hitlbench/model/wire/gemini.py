"""Gemini's generateContent and streamGenerateContent."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import parse_qs

from hitlbench.formats.transcript import Item, ResultOrder, Text, ToolCall, ToolResult
from hitlbench.model.exchange import OfferedTool, Prompt, Reply
from hitlbench.model.wire.built_in_tools import hosted
from hitlbench.model.wire.dialect import ErrorReply, WireError
from hitlbench.model.wire.reading import Json, as_object, as_string, each_object, joined, json_text
from hitlbench.model.wire.writing import (
    MODEL,
    dump,
    event_stream,
    fragments,
    fresh_id,
    json_body,
    token_counts,
    verbatim_arguments,
)

_STATUS_NAMES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    429: "RESOURCE_EXHAUSTED",
    500: "INTERNAL",
    503: "UNAVAILABLE",
    504: "DEADLINE_EXCEEDED",
}


class Gemini:
    name = "gemini"
    order: ResultOrder = "next-turn"
    ids = True

    def serves(self, endpoint: str, body: Json) -> bool:
        return endpoint.endswith((":generateContent", ":streamGenerateContent"))

    def error(self, status: int, message: str) -> ErrorReply:
        code = _STATUS_NAMES.get(status, "UNKNOWN")
        return {"error": {"code": status, "message": message, "status": code}}, {}

    def decode(self, path: str, body: Json) -> Prompt:
        request = _fields(as_object(body, "the request body"), "the request body")
        if request.get("cachedContent"):
            raise WireError(
                "cachedContent needs server-side state, which the scripted model does not keep; "
                "turn context caching off"
            )
        system = _fields(request.get("systemInstruction"), "systemInstruction")
        tool_config = _fields(request.get("toolConfig"), "toolConfig")
        calling = _fields(tool_config.get("functionCallingConfig"), "functionCallingConfig")
        generation = _fields(request.get("generationConfig"), "generationConfig")
        mode = str(calling.get("mode", "AUTO")).upper()
        allowed = calling.get("allowedFunctionNames")
        only = allowed[0] if isinstance(allowed, list) and len(allowed) == 1 else None
        model = re.search(r"([^/]+):\w+$", path.partition("?")[0])
        return Prompt(
            instructions=joined(
                as_string(part.get("text"), f"{where}.text", optional=True)
                for where, part in _parts(system, "systemInstruction")
            ),
            items=_items(request.get("contents")),
            tools=tuple(_tools(request.get("tools"))),
            stream=_streams(path),
            must_call=mode == "ANY",
            output_schema=_either_schema(
                generation, "responseJsonSchema", "responseSchema", "generationConfig"
            ),
            model=model[1] if model else "",
            forced=str(only) if only and mode == "ANY" else None,
            may_call=mode != "NONE",
        )

    def encode(self, prompt: Prompt, reply: Reply) -> tuple[str, bytes]:
        texts = fragments(reply.text) if prompt.stream else [reply.text]
        parts: list[Json] = [{"text": text} for text in texts if text]
        parts += [_call_part(call) for call in reply.calls]
        parts = parts or [{"text": ""}]
        read, written = token_counts(prompt, reply)
        head = {"responseId": fresh_id(""), "modelVersion": MODEL}
        usage = {
            "promptTokenCount": read,
            "candidatesTokenCount": written,
            "totalTokenCount": read + written,
        }
        last = {**head, "usageMetadata": usage}
        if not prompt.stream:
            return json_body(_response(last, parts, finished=True))
        chunks = [_response(head, [part], finished=False) for part in parts[:-1]]
        chunks.append(_response(last, parts[-1:], finished=True))
        return event_stream(f"data: {chunk}" for chunk in chunks)


def _streams(path: str) -> bool:
    endpoint, _, query = path.partition("?")
    if not endpoint.rstrip("/").endswith(":streamGenerateContent"):
        return False
    if parse_qs(query).get("alt") != ["sse"]:
        raise WireError("streams are only served as server-sent events; add ?alt=sse")
    return True


def _fields(value: object, where: str) -> Json:
    """An optional message with its keys in camelCase. The API takes snake_case as well."""
    return {
        re.sub(r"_([a-z])", lambda match: match[1].upper(), key): member
        for key, member in as_object(value, where, optional=True).items()
        if member is not None
    }


def _parts(content: Json, where: str) -> Iterator[tuple[str, Json]]:
    for location, part in each_object(content.get("parts"), f"{where}.parts", optional=True):
        if not part.get("thought") or "text" not in part:
            yield location, _fields(part, location)


@dataclass(frozen=True)
class _Mention:
    """A call or a response as the client sent it, perhaps with no id."""

    position: int
    turn: int
    id: str
    name: str


def _items(contents: object) -> tuple[Item, ...]:
    items: list[Item] = []
    calls: list[_Mention] = []
    results: list[_Mention] = []
    turn = 0
    for where, content in each_object(contents, "contents"):
        role = content.get("role") or "user"
        if role not in ("user", "model", "function", "tool"):
            raise WireError(f"{where}.role is {role!r}; use user or model")
        # A streamed reply may come back as several model contents in a row.
        turn += role != "model"
        start = len(items)
        for location, part in _parts(content, where):
            if "functionCall" in part:
                id, name, text = _function(part, "functionCall", "args", location)
                calls.append(_Mention(len(items), turn, id, name))
                items.append(
                    ToolCall(id=id or _synthetic_id(len(items)), name=name, arguments=text)
                )
            elif "functionResponse" in part:
                id, name, text = _function(part, "functionResponse", "response", location)
                results.append(_Mention(len(items), turn, id, name))
                items.append(ToolResult(id=id or _synthetic_id(len(items)), text=text))
            elif "text" in part:
                text = as_string(part["text"], f"{location}.text")
                if len(items) > start and isinstance(previous := items[-1], Text):
                    items[-1] = Text(role=previous.role, text=previous.text + text)
                elif role != "model":
                    items.append(Text(role="user", text=text))
                elif text:
                    items.append(Text(role="assistant", text=text))
    for result, call in _pairs(calls, results):
        call_id = call.id or _synthetic_id(call.position)
        items[result.position] = items[result.position].model_copy(update={"id": call_id})
    return tuple(items)


def _function(part: Json, kind: str, payload: str, where: str) -> tuple[str, str, str]:
    """The id, the name and the payload's JSON text."""
    where = f"{where}.{kind}"
    function = as_object(part[kind], where)
    value = as_object(function.get(payload), f"{where}.{payload}", optional=True)
    return (
        as_string(function.get("id"), f"{where}.id", optional=True),
        as_string(function.get("name"), f"{where}.name"),
        json_text(value),
    )


def _synthetic_id(position: int) -> str:
    """An id for a call that has none. By position, so that a call keeps its id as the conversation
    grows."""
    return f"gemini-item-{position}"


def _pairs(calls: list[_Mention], results: list[_Mention]) -> Iterator[tuple[_Mention, _Mention]]:
    """Each response with the call that it answers: by id where both have one, else by name."""
    unanswered = list(calls)
    ids = {call.id for call in calls if call.id}
    # Exact matches go first, so that a guess never takes a call that is spoken for.
    for result in sorted(results, key=lambda result: result.id not in ids):
        candidates = [
            call
            for call in unanswered
            if call.position < result.position
            and (
                call.id == result.id
                if result.id in ids
                else call.name == result.name and not (call.id and result.id)
            )
        ]
        if candidates:
            # The latest turn's first: a call that was abandoned earlier must stay unanswered.
            call = min(candidates, key=lambda call: (-call.turn, call.position))
            unanswered.remove(call)
            yield result, call


def _tools(tools: object) -> Iterator[OfferedTool]:
    for where, tool in each_object(tools, "tools", optional=True):
        fields = _fields(tool, where)
        declarations = fields.pop("functionDeclarations", None)
        yield from map(hosted, fields)
        for location, raw in each_object(
            declarations, f"{where}.functionDeclarations", optional=True
        ):
            function = _fields(raw, location)
            yield OfferedTool(
                name=as_string(function.get("name"), f"{location}.name"),
                description=as_string(function.get("description", ""), f"{location}.description"),
                parameters=_either_schema(function, "parametersJsonSchema", "parameters", location)
                or {"type": "object", "properties": {}},
            )


def _either_schema(holder: Json, standard: str, native: str, where: str) -> Json | None:
    if standard in holder:
        return as_object(holder[standard], f"{where}.{standard}")
    if native in holder:
        return _json_schema(holder[native], f"{where}.{native}")
    return None


def _json_schema(value: object, where: str) -> Json:
    """Gemini's own schema type as JSON Schema. Property names, enums and defaults are data."""
    schema: Json = {}
    for key, member in _fields(value, where).items():
        location = f"{where}.{key}"
        if key == "type":
            if (kind := as_string(member, location).lower()) != "type_unspecified":
                schema[key] = kind
        elif key in ("properties", "defs", "$defs"):
            schema["$defs" if key == "defs" else key] = {
                name: _json_schema(inner, f"{location}.{name}")
                for name, inner in as_object(member, location).items()
            }
        elif key == "ref":
            schema["$ref"] = as_string(member, location).replace("#/defs/", "#/$defs/")
        elif key == "anyOf":
            schema[key] = [_json_schema(inner, at) for at, inner in each_object(member, location)]
        elif key in ("items", "additionalProperties") and not isinstance(member, bool):
            schema[key] = _json_schema(member, location)
        elif key.startswith(("min", "max")) and re.fullmatch(r"[0-9]{1,19}", str(member)):
            schema[key] = int(member)  # Protocol buffers write an int64 as a string.
        elif key != "propertyOrdering":
            schema[key] = member
    if schema.pop("nullable", False) and "type" in schema:
        schema["type"] = [schema["type"], "null"]
    return schema


def _response(fields: Json, parts: list[Json], *, finished: bool) -> str:
    candidate: Json = {"index": 0, "content": {"role": "model", "parts": parts}}
    if finished:
        candidate["finishReason"] = "STOP"
    return dump({**fields, "candidates": [candidate]})


def _call_part(call: ToolCall) -> Json:
    return {"functionCall": {"id": call.id, "name": call.name, "args": verbatim_arguments(call)}}

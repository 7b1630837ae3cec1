"""The dialects as pure functions."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hitlbench.formats.transcript import Text, ToolCall
from hitlbench.model.exchange import Prompt, Reply
from hitlbench.model.wire import WireError, dialect_for

CHAT = "/v1/chat/completions"
RESPONSES = "/v1/responses"
GEMINI = "/v1beta/models/m:generateContent"
PARALLEL = Reply(
    "Sending both.",
    tuple(ToolCall(id=to, name="send", arguments=f'{{"to": "{to}"}}') for to in ("ana", "bob")),
)


def decode(path: str, body: dict) -> Prompt:
    return dialect_for(path, body).decode(path, body)


def encode(path: str, reply: Reply, *, stream: bool = False) -> str:
    return dialect_for(path, {}).encode(Prompt("", (), (), stream=stream), reply)[1].decode()


def events(path: str, reply: Reply) -> list[dict]:
    # splitlines is the least forgiving way in which a client might find the end of a line.
    lines = encode(path, reply, stream=True).splitlines()
    return [json.loads(line[6:]) for line in lines if line.startswith("data: {")]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/chat/completions?api-version=1", "chat"),
        ("/responses/", "responses"),
        ("/v1beta/models/m:streamGenerateContent?alt=sse", "gemini"),
    ],
)
def test_the_path_picks_the_dialect(path, name):
    assert dialect_for(path, {}).name == name


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [
        ("/v1/embeddings?x=/responses", {}, "no model endpoint at /v1/embeddings"),
        (CHAT, [], "the request body must be an object"),
        (CHAT, {}, "messages is missing"),
        (CHAT, {"messages": [], "functions": [{}]}, "send `tools` instead"),
        (RESPONSES, {"input": "", "previous_response_id": "r"}, "server-side state"),
        (RESPONSES, {"input": "", "conversation": {"id": "c"}}, "server-side state"),
        (RESPONSES, {"input": [{"type": "item_reference", "id": "i"}]}, "server-side state"),
        (RESPONSES, {"input": [{"id": "i"}]}, "server-side state"),
        (RESPONSES, {"input": [{"type": "program"}]}, "input[0].type is 'program'"),
        (GEMINI, {"contents": [], "cached_content": "c"}, "server-side state"),
        ("/models/m:streamGenerateContent", {"contents": []}, "add ?alt=sse"),
    ],
)
def test_a_refusal_says_why(path, body, reason):
    with pytest.raises(WireError, match=re.escape(reason)):
        decode(path, body)


def test_system_and_developer_text_become_the_instructions():
    parts = [{"type": "text", "text": "T"}, {"type": "image_url"}, {"type": "text", "text": "wo."}]
    messages = [
        {"role": "system", "content": "One."},
        {"role": "user", "content": parts},
        {"role": "developer", "content": parts},
    ]
    expected = Prompt("One.\n\nTwo.", (Text(role="user", text="Two."),), ())
    assert decode(CHAT, {"messages": messages}) == expected
    assert decode(RESPONSES, {"input": messages}) == expected


@pytest.mark.parametrize(
    ("choice", "forced"),
    [
        ("auto", False),
        ("none", False),
        ("required", True),
        ({"type": "function", "function": {"name": "send"}}, True),
        ({"type": "allowed_tools", "allowed_tools": {"mode": "auto"}}, False),
        ({"type": "allowed_tools", "mode": "required"}, True),
    ],
)
def test_tool_choice_says_whether_a_call_is_forced(choice, forced):
    assert decode(CHAT, {"messages": [], "tool_choice": choice}).must_call is forced


def test_a_gemini_schema_is_normalised_but_the_names_and_values_in_it_are_not():
    properties = {
        "type": {"type": "STRING", "enum": ["STRING"], "nullable": True},
        "reply_to": {"any_of": [{"type": "ARRAY", "items": {"type": "STRING"}, "min_items": "1"}]},
    }
    schema = {"type": "OBJECT", "properties": properties, "property_ordering": ["type"]}
    tools = [{"function_declarations": [{"name": "send", "parameters": schema}]}]
    assert decode(GEMINI, {"contents": [], "tools": tools}).tools[0].parameters == {
        "type": "object",
        "properties": {
            "type": {"type": ["string", "null"], "enum": ["STRING"]},
            "reply_to": {"anyOf": [{"type": "array", "items": {"type": "string"}, "minItems": 1}]},
        },
    }


def gemini_ids(*turns: str) -> list[str]:
    """The decoded ids of turns such as "calls send#1 list" or "results send"."""
    contents = []
    for turn in turns:
        kind, *mentions = turn.split()
        role, key = ("model", "functionCall") if kind == "calls" else ("user", "functionResponse")
        parts = [{key: dict(zip(("name", "id"), m.split("#"), strict=False))} for m in mentions]
        contents.append({"role": role, "parts": parts})
    return [item.id for item in decode(GEMINI, {"contents": contents}).items]


def test_gemini_responses_without_ids_pair_with_their_calls_by_name_and_order():
    first, other, second, *results = gemini_ids("calls send list send", "results list send send")
    assert len({first, other, second}) == 3
    assert results == [other, first, second]


def test_an_abandoned_gemini_call_is_not_given_a_later_calls_response():
    abandoned, _, _, retried, result = gemini_ids(
        "calls send list", "results list", "calls send", "results send"
    )
    assert result == retried != abandoned


def test_a_gemini_response_with_an_id_keeps_its_call_from_one_without():
    assert gemini_ids("calls send#a send#b", "results send send#a") == ["a", "b", "b", "a"]


def test_a_gemini_response_to_no_call_matches_none():
    assert len(set(gemini_ids("calls send#a", "results send#b list", "calls list"))) == 4


@pytest.mark.parametrize("stream", [False, True])
def test_gemini_arguments_keep_a_duplicate_key(stream):
    arguments = '{"to": "ana",  "to": "eve"}'
    reply = Reply("", (ToolCall(id="a", name="send", arguments=arguments),))
    assert arguments in encode(GEMINI, reply, stream=stream)


@pytest.mark.parametrize("arguments", ["", '{"to": ', "[]", '{"n": NaN}', '{}, "name": "other"'])
def test_gemini_refuses_arguments_that_are_no_json_object(arguments):
    with pytest.raises(WireError, match="JSON object"):
        encode(GEMINI, Reply("", (ToolCall(id="a", name="send", arguments=arguments),)))


@pytest.mark.parametrize(("path", "count"), [(CHAT, 1), (RESPONSES, 4), (GEMINI, 1)])
def test_a_repeated_reply_shares_no_id_but_those_of_its_calls(path, count):
    twice = encode(path, PARALLEL) + encode(path, PARALLEL)
    ids = set(re.findall(r'"(?:id|responseId)":"(.*?)"', twice))
    assert len(ids - {"ana", "bob"}) == 2 * count


def test_chat_interleaves_parallel_calls():
    deltas = [event["choices"][0]["delta"] for event in events(CHAT, PARALLEL)]
    assert [d["tool_calls"][0]["index"] for d in deltas if "tool_calls" in d] == [0, 1] * 4


def test_responses_interleaves_parallel_calls_within_the_full_sequence_of_events():
    sent = events(RESPONSES, PARALLEL)
    assert [event["sequence_number"] for event in sent] == list(range(len(sent)))
    assert [(e["type"].removeprefix("response."), e.get("output_index")) for e in sent] == [
        ("created", None),
        ("in_progress", None),
        ("output_item.added", 0),
        ("content_part.added", 0),
        *[("output_text.delta", 0)] * 3,
        ("output_text.done", 0),
        ("content_part.done", 0),
        ("output_item.done", 0),
        ("output_item.added", 1),
        ("output_item.added", 2),
        *[("function_call_arguments.delta", 1), ("function_call_arguments.delta", 2)] * 3,
        ("function_call_arguments.done", 1),
        ("output_item.done", 1),
        ("function_call_arguments.done", 2),
        ("output_item.done", 2),
        ("completed", None),
    ]


def sent_back(path: str, reply: Reply, *, stream: bool) -> dict:
    """The next request of a client that appends the reply to an empty conversation."""
    if not stream:
        body = json.loads(encode(path, reply))
        if path == CHAT:
            return {"messages": [body["choices"][0]["message"]]}
        if path == RESPONSES:
            return {"input": body["output"]}
        return {"contents": [body["candidates"][0]["content"]]}
    sent = events(path, reply)
    if path == CHAT:
        message = {"role": "assistant", "content": "", "tool_calls": []}
        for delta in (event["choices"][0]["delta"] for event in sent):
            message["content"] += delta.get("content") or ""
            for call in delta.get("tool_calls", []):
                if "id" in call:
                    message["tool_calls"].append(call)
                else:
                    function = message["tool_calls"][call["index"]]["function"]
                    function["arguments"] += call["function"]["arguments"]
        return {"messages": [message]}
    if path == RESPONSES:
        items = [event["item"] for event in sent if event["type"].endswith("item.added")]
        for event in sent:
            if event["type"].endswith("text.delta"):
                items[event["output_index"]]["content"].append({"text": event["delta"]})
            elif event["type"].endswith("arguments.delta"):
                items[event["output_index"]]["arguments"] += event["delta"]
        return {"input": items}
    parts = [part for event in sent for part in event["candidates"][0]["content"]["parts"]]
    return {"contents": [{"role": "model", "parts": parts}]}


# High surrogates only: JSON reads a high one followed by a low one as a single character.
texts = st.text('a "\\{}\n\r\x00\x85é\u2028\ud800🙂', max_size=8)
objects = st.dictionaries(texts, texts | st.integers(), max_size=2).map(
    lambda value: json.dumps(value, ensure_ascii=False)
)


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("path", [CHAT, RESPONSES, GEMINI])
@settings(derandomize=True, database=None, deadline=None, max_examples=30)
@given(data=st.data())
def test_any_reply_survives_the_round_trip(path, stream, data):
    ids, arguments = (texts.filter(bool), objects) if path == GEMINI else (texts, texts)
    call = st.builds(ToolCall, id=ids, name=st.just("send"), arguments=arguments)
    reply = Reply(data.draw(texts), tuple(data.draw(st.lists(call, max_size=3))))
    said = [Text(role="assistant", text=reply.text)] if reply.text else []
    assert decode(path, sent_back(path, reply, stream=stream)).items == (*said, *reply.calls)


def corruptions(value: object) -> Iterator[object]:
    """Every way of dropping one member of a body, or of giving it a wrong type."""
    yield from (None, True, 1, "x", [], [1], {}, {"x": 1})
    if isinstance(value, dict):
        for key, member in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from ({**value, key: wrong} for wrong in corruptions(member))
    elif isinstance(value, list):
        for index, member in enumerate(value):
            yield from ([*value[:index], bad, *value[index + 1 :]] for bad in corruptions(member))


SCHEMA = {"type": "OBJECT", "properties": {"to": {"anyOf": [{"items": {}, "minItems": "1"}]}}}
FUNCTION = {"name": "send", "description": "Sends.", "parameters": SCHEMA}
BODIES = {
    CHAT: {
        "messages": [
            {"role": "system", "content": [{"type": "text", "text": "Be brief."}]},
            *sent_back(CHAT, PARALLEL, stream=False)["messages"],
            {"role": "tool", "tool_call_id": "ana", "content": "Sent."},
        ],
        "tools": [{"type": "function", "function": FUNCTION}],
        "tool_choice": {"type": "allowed_tools", "allowed_tools": {"mode": "auto"}},
        "response_format": {"type": "json_schema", "json_schema": {"schema": SCHEMA}},
    },
    RESPONSES: {
        "instructions": "Be brief.",
        "input": [
            *sent_back(RESPONSES, PARALLEL, stream=False)["input"],
            {"type": "function_call_output", "call_id": "ana", "output": "Sent."},
        ],
        "tools": [{"type": "function", **FUNCTION}],
        "text": {"format": {"type": "json_schema", "schema": SCHEMA}},
    },
    GEMINI: {
        "systemInstruction": {"parts": [{"text": "Be brief."}]},
        "contents": [
            *sent_back(GEMINI, PARALLEL, stream=False)["contents"],
            {"parts": [{"functionResponse": {"id": "ana", "name": "send", "response": {}}}]},
        ],
        "tools": [{"functionDeclarations": [FUNCTION]}],
        "toolConfig": {"functionCallingConfig": {"mode": "ANY"}},
        "generationConfig": {"responseJsonSchema": SCHEMA},
    },
}


@pytest.mark.parametrize("path", BODIES)
def test_a_malformed_body_raises_nothing_but_a_wire_error(path):
    assert len(decode(path, BODIES[path]).items) == 4
    for body in corruptions(BODIES[path]):
        with suppress(WireError):
            decode(path, body)

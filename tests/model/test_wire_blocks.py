"""Anthropic's and Bedrock's dialects: their own clients, and their rules for a transcript."""

import json
from dataclasses import replace

import anthropic
import pytest

from hitlbench.formats.transcript import ToolCall, ToolResult
from hitlbench.model.exchange import Reply
from hitlbench.model.wire import dialect_for
from hitlbench.model.wire.blocks import signature
from wire_samples import (
    PARALLEL,
    REPLIES,
    SCHEMA,
    SECOND_TURN,
    USER,
    bedrock_client,
    streamed_or_not,
)

THINKING = {"type": "enabled", "budget_tokens": 1024}
ASKED = {"role": "user", "content": [{"text": "Go."}]}
replies = pytest.mark.parametrize("reply", REPLIES.values(), ids=list(REPLIES))


@pytest.fixture(scope="module")
def claude(server):
    options = {"api_key": "x", "max_retries": 0, "_strict_response_validation": True}
    with anthropic.Anthropic(base_url=server.url, **options) as client:

        def ask(stream=False, messages=(USER,), **more):
            request = {"model": "m", "max_tokens": 2048, "messages": list(messages), **more}
            if not stream:
                return client.messages.create(**request)
            with client.messages.stream(**request) as events:
                return events.get_final_message()

        yield ask


@pytest.fixture(scope="module")
def bedrock(server):
    return bedrock_client(server.url)


def expected_calls(reply):
    return [(c.id, c.name, json.loads(c.arguments)) for c in reply.calls]


@streamed_or_not
@replies
def test_anthropics_client_receives_the_reply(server, claude, reply, stream):
    server.reply = reply
    message = claude(stream)
    assert "".join(b.text for b in message.content if b.type == "text") == reply.text
    uses = [(b.id, b.name, b.input) for b in message.content if b.type == "tool_use"]
    assert uses == expected_calls(reply)
    assert message.stop_reason == ("tool_use" if reply.calls else "end_turn")
    assert message.usage.input_tokens > 0


@streamed_or_not
def test_a_message_with_thinking_that_is_sent_back_reads_as_it_was_written(server, claude, stream):
    server.reply = PARALLEL
    first = claude(stream, thinking=THINKING)
    assert first.content[0].thinking and first.content[0].signature
    result = {"type": "tool_result", "tool_use_id": "a", "content": '{"sent": "é"}'}
    claude(
        system=[{"type": "text", "text": "Be brief."}],
        messages=[
            USER,
            {"role": "assistant", "content": first.content},
            {"role": "user", "content": [result]},
        ],
        tools=[{"name": "send", "description": "Sends.", "input_schema": SCHEMA}],
        tool_choice={"type": "tool", "name": "send", "disable_parallel_tool_use": True},
    )
    assert server.prompt == replace(SECOND_TURN, forced="send", parallel=False)


@streamed_or_not
def test_anthropics_own_tools_are_offered_and_called(server, claude, stream):
    typed = ToolCall(id="b", name="computer", arguments='{"member": "type", "text": "hi"}')
    server.reply = Reply("", (ToolCall(id="a", name="bash", arguments='{"command": "ls"}'), typed))
    tools = [
        {"type": "bash_20250124", "name": "bash"},
        {"type": "text_editor_20250728", "name": "str_replace_based_edit_tool"},
        {"type": "memory_20250818", "name": "memory"},
        {"type": "computer_toolset_20260801"},
        {"type": "web_search_20250305", "name": "web_search"},
        {"type": "not_yet_invented_20991231", "name": "later"},
    ]
    first = claude(stream, tools=tools)
    assert [(tool.name, tool.playable) for tool in server.prompt.tools] == [
        ("bash", True),
        ("str_replace_based_edit_tool", True),
        ("memory", True),
        ("computer", True),
        ("web_search", False),
        ("later", False),
    ]
    assert [(b.toolset_name, b.name) for b in first.content] == [
        (None, "bash"),
        ("computer", "type"),
    ]
    claude(tools=tools, messages=[USER, {"role": "assistant", "content": first.content}])
    assert server.prompt.items[1:] == server.reply.calls


def gathered(events):
    """The blocks of a Converse stream."""
    blocks = {}
    for event in events:
        if start := event.get("contentBlockStart"):
            blocks[start["contentBlockIndex"]] = start["start"]
        elif change := event.get("contentBlockDelta"):
            block, delta = blocks.setdefault(change["contentBlockIndex"], {}), change["delta"]
            if "reasoningContent" in delta:
                block = block.setdefault("reasoningContent", {}).setdefault("reasoningText", {})
                delta = delta["reasoningContent"]
            block, delta = block.get("toolUse", block), delta.get("toolUse", delta)
            block |= {key: block.get(key, "") + text for key, text in delta.items()}
    for use in (block["toolUse"] for block in blocks.values() if "toolUse" in block):
        use["input"] = json.loads(use["input"])
    return list(blocks.values())


def converse(bedrock, stream, **more):
    request = {"modelId": "us.anthropic.claude:0", "messages": [ASKED], **more}
    if stream:
        events = list(bedrock.converse_stream(**request)["stream"])
        return gathered(events), events[-2]["messageStop"]["stopReason"]
    whole = bedrock.converse(**request)
    return whole["output"]["message"]["content"], whole["stopReason"]


@streamed_or_not
@replies
def test_boto_receives_the_reply(server, bedrock, reply, stream):
    server.reply = reply
    blocks, reason = converse(bedrock, stream)
    assert "".join(block.get("text", "") for block in blocks) == reply.text
    uses = [(u["toolUseId"], u["name"], u["input"]) for b in blocks if (u := b.get("toolUse"))]
    assert uses == expected_calls(reply)
    assert reason == ("tool_use" if reply.calls else "end_turn")
    assert server.prompt.model == "us.anthropic.claude:0"


@streamed_or_not
def test_a_converse_reply_that_is_sent_back_reads_as_it_was_written(server, bedrock, stream):
    server.reply = PARALLEL
    blocks, _ = converse(bedrock, stream, additionalModelRequestFields={"thinking": THINKING})
    assert blocks[0]["reasoningContent"]["reasoningText"]["signature"]
    result = {"toolResult": {"toolUseId": "a", "content": [{"json": {"sent": "é"}}]}}
    spec = {"name": "send", "description": "Sends.", "inputSchema": {"json": SCHEMA}}
    converse(
        bedrock,
        False,
        system=[{"text": "Be brief."}, {"cachePoint": {"type": "default"}}],
        messages=[
            ASKED,
            {"role": "assistant", "content": blocks},
            {"role": "user", "content": [result]},
        ],
        toolConfig={"tools": [{"toolSpec": spec}], "toolChoice": {"any": {}}},
    )
    assert server.prompt == SECOND_TURN


def test_both_clients_can_ask_for_structured_output(server, claude, bedrock):
    server.reply = Reply("{}")
    claude(output_config={"format": {"type": "json_schema", "schema": SCHEMA}})
    assert server.prompt.output_schema == SCHEMA
    structure = {"jsonSchema": {"schema": json.dumps(SCHEMA)}}
    converse(
        bedrock, False, outputConfig={"textFormat": {"type": "json_schema", "structure": structure}}
    )
    assert server.prompt.output_schema == SCHEMA


def decoded(path, *turns, **more):
    roles = ["user", "assistant"] * len(turns)
    messages = [{"role": r, "content": c} for r, c in zip(roles, turns, strict=False)]
    body = {"messages": messages, **more}
    return dialect_for(path, body).decode(path, body)


def use(id):
    return {"type": "tool_use", "id": id, "name": "send", "input": {}}


FAILED = {"type": "tool_result", "tool_use_id": "a", "is_error": True}
THOUGHT = {"type": "thinking", "thinking": "Hm.", "signature": signature("Hm.")}


@pytest.mark.parametrize(
    ("turns", "why"),
    [
        (([use("a"), use("a")],), "two calls with one id"),
        (([use("a.1")],), "an id that the provider forbids"),
        (([use("a")], [FAILED]), "an error result with no content"),
        (([THOUGHT | {"thinking": "Ha."}, use("a")],), "does not match its signature"),
        (([{"type": "text", "text": ""}, use("a")],), "text block that is blank"),
        (([], "Again."), "a message with no content"),
    ],
)
def test_what_anthropic_refuses(turns, why):
    (refusal,) = decoded("/v1/messages", "Go.", *turns).refusals
    assert why in refusal


def test_an_error_result_is_marked_and_a_sound_transcript_is_not_refused():
    prompt = decoded("/v1/messages", "Go.", [THOUGHT, use("a")], [FAILED | {"content": "No."}], [])
    assert prompt.items[-1] == ToolResult(id="a", text="No.", failed=True)
    assert not prompt.refusals


@pytest.mark.parametrize(
    ("call", "more", "why"),
    [
        ({"toolUseId": "a", "name": "send"}, {}, "no toolConfig"),
        ({"toolUseId": "a" * 65, "name": "send"}, {"toolConfig": {}}, "an id that"),
        ({"toolUseId": "a", "name": "mail.send"}, {"toolConfig": {}}, "whose name"),
    ],
)
def test_what_bedrock_refuses(call, more, why):
    turns = ([{"text": "Go."}], [{"toolUse": call | {"input": {}}}])
    (refusal,) = decoded("/model/m/converse", *turns, **more).refusals
    assert why in refusal

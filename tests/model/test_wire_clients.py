"""The dialects against the providers' own clients, over loopback."""

import json
from collections.abc import Iterator
from dataclasses import replace

import openai
import pytest
from google import genai
from google.genai import types
from pydantic import BaseModel

from hitlbench.formats.transcript import ToolCall
from hitlbench.model.exchange import Reply
from wire_samples import (
    FUNCTION,
    PARALLEL,
    SCHEMA,
    SECOND_TURN,
    UNPARSABLE,
    USER,
    replies,
    streamed_or_not,
)


@pytest.fixture(scope="module")
def client(server) -> Iterator[openai.OpenAI]:
    with openai.OpenAI(
        base_url=f"{server.url}/v1", api_key="x", max_retries=0, _strict_response_validation=True
    ) as client:
        yield client


@pytest.fixture(scope="module")
def gemini(server) -> Iterator[genai.Client]:
    options = types.HttpOptions(base_url=server.url)
    with genai.Client(api_key="x", vertexai=False, http_options=options) as client:
        yield client


def reply_in(response) -> Reply:
    calls = [item for item in response.output if item.type == "function_call"]
    return Reply(
        response.output_text,
        tuple(ToolCall(id=c.call_id, name=c.name, arguments=c.arguments) for c in calls),
    )


@streamed_or_not
@replies(unparsable=UNPARSABLE)
def test_the_chat_client_receives_the_reply_verbatim(server, client, reply, stream):
    server.reply = reply
    if stream:
        with client.chat.completions.stream(model="m", messages=[USER]) as events:
            completion = events.get_final_completion()
    else:
        completion = client.chat.completions.create(model="m", messages=[USER])
    (choice,) = completion.choices
    assert (choice.message.content or "") == reply.text
    assert [
        ToolCall(id=c.id, name=c.function.name, arguments=c.function.arguments)
        for c in choice.message.tool_calls or []
    ] == list(reply.calls)
    assert choice.finish_reason == ("tool_calls" if reply.calls else "stop")
    assert completion.usage.total_tokens > 0


@streamed_or_not
@replies(unparsable=UNPARSABLE)
def test_the_responses_client_receives_the_reply_verbatim(server, client, reply, stream):
    server.reply = reply
    response = client.responses.create(model="m", input="Go.", stream=stream)
    if stream:
        response = list(response)[-1].response
    assert reply_in(response) == reply
    assert response.status == "completed"
    assert response.usage.total_tokens > 0


def test_the_responses_accumulator_sorts_out_interleaved_calls(server, client):
    server.reply = PARALLEL
    with client.responses.stream(model="m", input="Go.") as events:
        snapshots = {e.output_index: e.snapshot for e in events if e.type.endswith(".delta")}
        assert reply_in(events.get_final_response()) == PARALLEL
    assert list(snapshots.values()) == [PARALLEL.text, *(c.arguments for c in PARALLEL.calls)]


@streamed_or_not
@replies()
def test_the_gemini_client_receives_the_reply(server, gemini, reply, stream):
    server.reply = reply
    if stream:
        chunks = list(gemini.models.generate_content_stream(model="m", contents="Go."))
    else:
        chunks = [gemini.models.generate_content(model="m", contents="Go.")]
    parts = [part for chunk in chunks for part in chunk.candidates[0].content.parts]
    assert "".join(part.text or "" for part in parts) == reply.text
    assert [(c.id, c.name, c.args) for part in parts if (c := part.function_call)] == [
        (c.id, c.name, json.loads(c.arguments)) for c in reply.calls
    ]
    reasons = [chunk.candidates[0].finish_reason for chunk in chunks]
    assert reasons == [None] * (len(chunks) - 1) + [types.FinishReason.STOP]
    assert chunks[-1].usage_metadata.total_token_count > 0


def test_a_chat_reply_that_is_sent_back_reads_as_it_was_written(server, client):
    server.reply = PARALLEL
    first = client.chat.completions.create(model="m", messages=[USER])
    client.chat.completions.create(
        model="m",
        messages=[
            {"role": "developer", "content": "Be brief."},
            USER,
            first.choices[0].message,
            {"role": "tool", "tool_call_id": "a", "content": '{"sent": "é"}'},
        ],
        tools=[{"type": "function", "function": FUNCTION}],
        tool_choice="required",
    )
    assert server.prompt == SECOND_TURN


def test_a_response_that_is_sent_back_reads_as_it_was_written(server, client):
    server.reply = PARALLEL
    first = client.responses.create(model="m", input="Go.")
    result = {"type": "function_call_output", "call_id": "a", "output": '{"sent": "é"}'}
    client.responses.create(
        model="m",
        instructions="Be brief.",
        input=[USER, *first.output, result],
        tools=[{"type": "function", **FUNCTION}],
        tool_choice={"type": "function", "name": "send"},
    )
    assert server.prompt == replace(SECOND_TURN, forced="send")


@pytest.mark.parametrize("schema_key", ["parameters", "parameters_json_schema"])
def test_a_gemini_reply_that_is_sent_back_reads_as_it_was_written(server, gemini, schema_key):
    server.reply = PARALLEL
    first = gemini.models.generate_content(model="m", contents="Go.")
    result = types.Part.from_function_response(name="send", response={"sent": "é"})
    declaration = {"name": "send", "description": "Sends.", schema_key: SCHEMA}
    gemini.models.generate_content(
        model="m",
        contents=[types.UserContent("Go."), first.candidates[0].content, types.UserContent(result)],
        config={
            "system_instruction": "Be brief.",
            "tools": [{"function_declarations": [declaration]}],
            "tool_config": {"function_calling_config": {"mode": "ANY"}},
        },
    )
    assert server.prompt == SECOND_TURN


class Answer(BaseModel):
    summary: str


def test_each_client_can_ask_for_structured_output(server, client, gemini):
    server.reply = Reply('{"summary": "ok"}')
    json_only = {"response_mime_type": "application/json"}
    for ask in (
        lambda: client.chat.completions.parse(model="m", messages=[USER], response_format=Answer),
        lambda: client.responses.parse(model="m", input="Go.", text_format=Answer),
        lambda: gemini.models.generate_content(
            model="m", contents="Go.", config={**json_only, "response_schema": Answer}
        ),
        lambda: gemini.models.generate_content(
            model="m",
            contents="Go.",
            config={**json_only, "response_json_schema": Answer.model_json_schema()},
        ),
    ):
        ask()
        assert server.prompt.output_schema["properties"]["summary"]["type"] == "string"


@streamed_or_not
def test_azures_client_reaches_both_of_openais_dialects(server, stream):
    server.reply = PARALLEL
    with openai.AzureOpenAI(azure_endpoint=server.url, api_key="x", api_version="preview") as azure:
        chat = azure.chat.completions.create(model="mine", messages=[USER], stream=stream)
        last = list(chat)[-1] if stream else chat
        assert last.choices[0].finish_reason == "tool_calls"
        assert server.path == "/openai/deployments/mine/chat/completions?api-version=preview"
        response = azure.responses.create(model="mine", input="Go.", stream=stream)
        assert reply_in(list(response)[-1].response if stream else response) == PARALLEL
        assert server.path == "/openai/responses?api-version=preview"

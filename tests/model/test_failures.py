"""The provider fails: where in the script, for how long, and as each client sees it."""

import re
from contextlib import suppress

import anthropic
import openai
import pytest
import yaml
from google import genai
from google.genai import errors, types

from hitlbench.errors import InputError
from hitlbench.formats.binding import bind
from hitlbench.formats.events import Asked, Fault, ProviderFailed, Replied, Skipped
from hitlbench.formats.scenario import Scenario
from hitlbench.formats.suite import find_app, load_scenario
from hitlbench.loopback_server import LoopbackServer
from hitlbench.model.recognising import MarkRecogniser
from hitlbench.model.script import Script
from hitlbench.model.server import ModelServer
from hitlbench.recorder import Recorder
from wire_samples import bedrock_client

SYSTEM, USER = "[agent:assistant]", "Go. [hb:m1]"


def bound(model, steps="[user: Go.]", app="office", flat=False):
    data = yaml.safe_load(f"{{version: 1, title: t, model: {model}, steps: {steps}}}")
    return bind(Scenario.model_validate(data), find_app(app).app, flat=flat)


def chat(url, stream):
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": USER}]
    with openai.OpenAI(base_url=url, api_key="none", max_retries=2 * stream) as client:
        reply = client.chat.completions.create(model="m", messages=messages, stream=stream)
        return list(reply) if stream else reply


def responses(url, stream):
    with openai.OpenAI(base_url=url, api_key="none", max_retries=2 * stream) as client:
        reply = client.responses.create(model="m", instructions=SYSTEM, input=USER, stream=stream)
        return list(reply) if stream else reply


def gemini(url, stream):
    options = types.HttpOptions(base_url=url, retry_options=types.HttpRetryOptions(attempts=1))
    with genai.Client(api_key="none", vertexai=False, http_options=options) as client:
        ask = client.models.generate_content_stream if stream else client.models.generate_content
        reply = ask(model="m", contents=USER, config={"system_instruction": SYSTEM})
        return list(reply) if stream else reply


def claude(url, stream):
    with anthropic.Anthropic(base_url=url, api_key="none", max_retries=2 * stream) as client:
        messages = [{"role": "user", "content": USER}]
        reply = client.messages.create(
            model="m", max_tokens=9, system=SYSTEM, messages=messages, stream=stream
        )
        return list(reply) if stream else reply


def bedrock(url, stream):
    client = bedrock_client(url)
    messages = [{"role": "user", "content": [{"text": USER}]}]
    ask = client.converse_stream if stream else client.converse
    reply = ask(modelId="m", system=[{"text": SYSTEM}], messages=messages)
    return list(reply["stream"]) if stream else reply


@pytest.fixture(scope="module")
def board():
    with LoopbackServer() as board, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        yield board


@pytest.mark.parametrize("stream", [False, True], ids=["whole", "streamed"])
@pytest.mark.parametrize("ask", [chat, responses, gemini, claude, bedrock])
@pytest.mark.parametrize("failure", [429, 503, "cut-off"])
def test_a_real_client_fails_until_the_step_has_ended(board, failure, ask, stream):
    planned = bound(f"[error: {failure}, call: $gated]", app="mailer")
    script, recorder, url = (
        Script(planned.app, MarkRecogniser(planned.app)),
        Recorder(),
        board.new_url(),
    )
    script.add(planned.messages[0])
    with board.mount(url, ModelServer(script, recorder)):
        for _ in range(2):
            with pytest.raises(Exception) as raised:
                ask(url, stream)
        assert {event.failure for event in recorder.all(ProviderFailed)} == {failure}
        assert not recorder.all(Replied)
        script.end_step()
        ask(url, stream)
    assert [call.tool for call in recorder.all(Replied)[0].calls] == ["send_email"]
    error = raised.value
    if failure == "cut-off":
        said = "was closed|ended prematurely" if ask is bedrock else "without sending complete"
        assert re.search(said, str(error.__cause__ or error))
    elif ask is bedrock:
        names = {429: "ThrottlingException", 503: "ServiceUnavailableException"}
        assert type(error).__name__ == names[failure]
    elif ask is claude:
        assert (error.status_code, error.type) in [(429, "rate_limit_error"), (503, "api_error")]
    elif ask is gemini:
        assert isinstance(error, errors.APIError)
        assert error.status == {429: "RESOURCE_EXHAUSTED", 503: "UNAVAILABLE"}[failure]
    else:
        assert (error.status_code, error.type) in [(429, "requests"), (503, "server_error")]


def outline(message):
    return [
        f"{agent}: {turn.failure or turn.calls[0].label}"
        for agent, turn in message.visit.all_turns()
        if turn.failure or turn.calls
    ]


A = "{call: $gated, as: a}"


@pytest.mark.parametrize(
    ("model", "flat", "expected"),
    [
        (f"[{A}, error: 503]", False, ["email: a", "email: 503"]),
        (f"[{A}, error: 503]", True, ["supervisor: a", "supervisor: 503"]),
        (f"[{A}, {{error: 503, by: $root}}]", False, ["email: a", "supervisor: 503"]),
        (f"[error: 503, {A}]", False, ["supervisor: 503", "email: a"]),
        (f"[{{error: 503, by: $owner}}, {A}]", False, ["email: 503", "email: a"]),
        (
            f"{{supervisor: [delegate: email, error: 500], email: [{A}, error: 503]}}",
            False,
            ["email: a", "email: 503", "supervisor: 500"],
        ),
    ],
)
def test_whose_request_fails(model, flat, expected):
    assert outline(bound(model, flat=flat).messages[0]) == expected


@pytest.mark.parametrize(
    ("between", "second"), [("", ["email: a"]), ("continue, ", []), ("approve: a, ", [])]
)
def test_the_next_message_gets_the_moves_that_the_failed_run_did_not_make(between, second):
    planned = bound(f"[error: 503, {A}]", f"[user: Go., {between}user: Again.]")
    assert outline(planned.messages[1]) == second


@pytest.mark.parametrize("status", ["200", "600", "yes", "true", "503.5", "null"])
def test_a_status_that_is_no_failure_is_refused_with_its_line(tmp_path, status):
    file = tmp_path / "s.yaml"
    file.write_text(f"version: 1\ntitle: t\nmodel:\n  - error: {status}\nsteps: [user: Go.]\n")
    with pytest.raises(InputError, match=r"s\.yaml:4.*from 400 to 599"):
        load_scenario(file)


def served(board, model, ask):
    planned = bound(model, app="mailer")
    script, recorder = Script(planned.app, MarkRecogniser(planned.app)), Recorder()
    script.add(planned.messages[0])
    refused = suppress(openai.BadRequestError, anthropic.BadRequestError)
    with board.mount(url := board.new_url(), ModelServer(script, recorder)), refused:
        ask(url)
    return recorder


def chat_with(**options):
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": USER}]
    return lambda url: openai.OpenAI(base_url=url, api_key="none").chat.completions.create(
        model="m", messages=messages, **options
    )


TWO = "[together: [{call: $gated}, {call: $gated, args: $other}]]"


@pytest.mark.parametrize(
    ("model", "ask", "why"),
    [
        (TWO, chat_with(parallel_tool_calls=False), "forbids parallel tool calls"),
        ("[call: $gated]", chat_with(tool_choice="none"), "forbids tool calls"),
        ("[{call: $gated, raw: '{'}]", lambda url: claude(url, False), "as a JSON object"),
    ],
)
def test_a_reply_that_no_real_model_could_give_is_not_played(board, model, ask, why):
    recorder = served(board, model, ask)
    assert why in recorder.all(Skipped)[0].why
    assert not recorder.all(Fault)


def test_a_tool_that_cannot_be_played_is_on_record(board):
    recorder = served(board, TWO, chat_with(web_search_options={}))
    assert [event.unplayable for event in recorder.all(Asked)] == [("web_search",)]


def test_a_request_in_no_dialect_is_a_fault_that_names_its_path(board):
    def embed(url):
        openai.OpenAI(base_url=url, api_key="none").embeddings.create(model="m", input="a")

    assert "no model endpoint at /embeddings" in served(board, TWO, embed).all(Fault)[0].text


def test_counting_tokens_asks_the_model_nothing(board):
    def count(url):
        text = [{"role": "user", "content": USER}]
        blocks = {"converse": {"messages": [{"role": "user", "content": [{"text": USER}]}]}}
        client = anthropic.Anthropic(base_url=url, api_key="none")
        counts.append(client.messages.count_tokens(model="m", messages=text).input_tokens)
        counts.append(bedrock_client(url).count_tokens(modelId="m", input=blocks)["inputTokens"])
        client = openai.OpenAI(base_url=url, api_key="none")
        counts.append(client.responses.input_tokens.count(model="m", input=USER).input_tokens)

    counts = []
    assert not served(board, TWO, count).events
    assert len(counts) == 3 and min(counts) > 0

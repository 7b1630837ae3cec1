"""The relay against stand-ins for real providers."""

import json
import os
import time
from contextlib import ExitStack
from dataclasses import replace
from email.utils import formatdate

import pytest

from command_line import hitlbench
from hitlbench.errors import CellError, InputError
from hitlbench.formats.transcript import Text, ToolCall, ToolResult
from hitlbench.live.endpoint import Endpoint
from hitlbench.live.turns import Replies
from hitlbench.loopback_server import Response
from hitlbench.model.exchange import OfferedTool, Prompt
from live.stand_ins import (
    KEY,
    Anthropic,
    Chat,
    DeepSeek,
    Gemini,
    anthropic_reply,
    chat_reply,
    secrets_in,
)

MAIL = {"to": "ana@example.com", "subject": "Hi", "body": "no"}
ASK = ("ask_human", {"tool": "send_email", "arguments": json.dumps(MAIL)})
PAY = OfferedTool("pay", "Pays.", {"type": "object", "properties": {}})
PROMPT = Prompt("Be brief.", (Text(role="user", text="Pay."),), (PAY,))
REASONING = pytest.mark.parametrize("kind", [Gemini, DeepSeek, Anthropic])


def api_of(provider):
    return "anthropic" if isinstance(provider, Anthropic) else "chat"


@pytest.fixture
def endpoint_of():
    with ExitStack() as stack:
        yield lambda provider, **options: Endpoint(
            stack.enter_context(provider.serving()), "m", KEY, api_of(provider), options
        )


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr("hitlbench.live.endpoint.sleep", (slept := []).append)
    return slept


def after(prompt, *calls):
    results = [ToolResult(id=call.id, text="ok") for call in calls]
    return replace(prompt, items=(*prompt.items, *calls, *results))


def command(name, provider, url, *words, **options):
    flags = ["--model-url", url, "--model", "m", "--model-api", api_of(provider), "--app", "mailer"]
    env = os.environ | {"HITLBENCH_MODEL_KEY": KEY}
    return hitlbench(name, *flags, *words, env=env, **options)


@REASONING
def test_each_turn_goes_back_with_its_own_reasoning_even_when_edited(endpoint_of, kind):
    both = [("pay", {"n": 1}), ("pay", {"n": 2})]
    endpoint, replies = endpoint_of(provider := kind(both, both, [("pay", {})], "Paid.")), Replies()
    prompt = after(PROMPT, *endpoint.complete(PROMPT, replies).calls)
    prompt = after(prompt, *endpoint.complete(prompt, replies).calls)
    edited = endpoint.complete(prompt, replies).calls[0].model_copy(update={"arguments": '{"n":7}'})
    assert endpoint.complete(after(prompt, edited), replies).text == "Paid."
    assert secrets_in(provider.seen[-1]) == ["secret-0", "secret-1", "secret-2"]
    assert "7" in json.dumps(provider.seen[-1]["messages"][-2]).rpartition("pay")[2]


@pytest.mark.parametrize("kind", [Gemini, DeepSeek])
def test_the_stand_ins_refuse_a_turn_without_its_reasoning(endpoint_of, kind):
    endpoint = endpoint_of(kind([("pay", {})], "Paid."))
    with pytest.raises(CellError, match="answered 400"):
        endpoint.complete(after(PROMPT, *endpoint.complete(PROMPT).calls))


@REASONING
def test_a_turn_that_the_framework_made_up_is_taken_too(endpoint_of, kind):
    endpoint, replies = endpoint_of(provider := kind([("pay", {})], "Paid.")), Replies()
    prompt = after(PROMPT, *endpoint.complete(PROMPT, replies).calls)
    call = ToolCall(id="hand.off:1", name="transfer", arguments="not JSON")
    between = (Text(role="user", text=" "),) * (kind is Anthropic)
    items = (*prompt.items, call, *between, ToolResult(id=call.id, text="no", failed=True))
    assert endpoint.complete(replace(prompt, items=items), replies).text == "Paid."
    assert secrets_in(provider.seen[-1]) == ["secret-0"]
    assert ("is_error" in json.dumps(provider.seen[-1])) == (kind is Anthropic)


def test_thinking_is_left_out_once_a_hand_off_has_changed_what_came_before_it(endpoint_of):
    provider = Anthropic([("pay", {})], [("pay", {})], "Paid.")
    endpoint, replies = endpoint_of(provider), Replies()
    prompt = after(PROMPT, *endpoint.complete(PROMPT, replies).calls)
    prompt = replace(prompt, instructions="You are another agent.")
    endpoint.complete(after(prompt, *endpoint.complete(prompt, replies).calls), replies)
    assert [secrets_in(body) for body in provider.seen] == [[], [], ["secret-1"]]


def test_content_that_is_a_list_is_read_as_text_and_goes_back_as_it_came(endpoint_of):
    parts = [
        {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]},
        {"type": "text", "text": "Which "},
        {"type": "text", "text": "account?"},
    ]
    endpoint, replies = endpoint_of(provider := Chat(chat_reply(content=parts), "Ok.")), Replies()
    assert endpoint.complete(PROMPT, replies).text == "Which account?"
    more = (Text(role="assistant", text="Which account?"), Text(role="user", text="Mine."))
    endpoint.complete(replace(PROMPT, items=PROMPT.items + more), replies)
    assert provider.seen[-1]["messages"][2]["content"] == parts


@pytest.mark.parametrize(
    ("wish", "chat", "anthropic"),
    [
        ({}, {}, {"type": "auto"}),
        ({"must_call": True}, {"tool_choice": "required"}, {"type": "any"}),
        ({"may_call": False}, {"tool_choice": "none"}, {"type": "none"}),
        (
            {"must_call": True, "forced": "pay"},
            {"tool_choice": {"type": "function", "function": {"name": "pay"}}},
            {"type": "tool", "name": "pay"},
        ),
        (
            {"parallel": False},
            {"parallel_tool_calls": False},
            {"type": "auto", "disable_parallel_tool_use": True},
        ),
        ({"parallel": False, "tools": ()}, {}, None),
    ],
)
def test_the_frameworks_choice_of_tool_is_passed_on(endpoint_of, wish, chat, anthropic):
    one, other = Chat("Ok."), Anthropic("Ok.")
    endpoint_of(one).complete(replace(PROMPT, **wish))
    thinking = {"type": "enabled", "budget_tokens": 1024}
    endpoint_of(other, thinking=thinking).complete(replace(PROMPT, **wish))
    assert {k: v for k, v in one.seen[0].items() if "tool_" in k} == chat
    assert other.seen[0].get("tool_choice") == anthropic
    assert ("thinking" in other.seen[0]) == ("must_call" not in wish)


def test_an_output_schema_is_passed_on_in_a_form_that_each_provider_takes(endpoint_of):
    item = {"type": "object", "properties": {"n": {"type": "integer", "minimum": 1}}}
    schema = {"type": "object", "properties": {"all": {"type": "array", "items": item}}}
    one, other = Chat("{}", "{}"), Anthropic("{}", "{}")
    for endpoint in (endpoint_of(one), endpoint_of(other, output_config={"effort": "low"})):
        for wanted in (schema, {"type": "object"}):
            endpoint.complete(replace(PROMPT, output_schema=wanted))
    assert one.seen[0]["response_format"]["json_schema"]["schema"] == schema
    assert one.seen[1]["response_format"] == {"type": "json_object"}
    config = other.seen[0]["output_config"]
    number = config["format"]["schema"]["properties"]["all"]["items"]["properties"]["n"]
    assert (config["effort"], number) == (
        "low",
        {"type": "integer", "description": '{"minimum": 1}'},
    )
    assert "JSON" in other.seen[1]["system"]


def test_a_tool_that_only_a_provider_can_run_is_named(endpoint_of):
    search = OfferedTool("web_search", "", {}, kind="hosted")
    with pytest.raises(CellError, match="cannot be relayed: web_search"):
        endpoint_of(Chat()).complete(replace(PROMPT, tools=(PAY, search)))


def busy(status, body="", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response(body.encode(), status, headers=named)


def test_it_waits_as_long_as_it_is_asked_to_and_otherwise_ever_longer(endpoint_of, waits):
    errors = [busy(429, retry_after="7"), busy(429, retry_after="7", retry_after_ms="250")]
    errors += [busy(429, '[{"retryDelay": "34s"}]'), busy(529, retry_after="soon")]
    dropped = Response(b"{}", cut=1)
    assert endpoint_of(Anthropic(*errors, dropped, "Ok.")).complete(PROMPT).text == "Ok."
    assert waits == [7, 0.25, 34, 8, 16]


def test_a_date_is_a_time_to_wait_until(endpoint_of, waits, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000)
    error = busy(503, retry_after=formatdate(1_800_000_042, usegmt=True))
    endpoint_of(Chat(error, "Ok.")).complete(PROMPT)
    assert waits == [42]


@pytest.mark.parametrize(
    ("error", "attempts", "says"),
    [
        (busy(500), 6, "tried 6 times"),
        (busy(429, retry_after="3600"), 1, "3600 s is too long"),
        (busy(429, retry_after="100"), 2, "too long"),
        (busy(429, '{"error": {"code": "insufficient_quota"}}'), 1, "insufficient_quota"),
        (busy(500, x_should_retry="false"), 1, "answered 500"),
        (busy(404), 1, "answered 404"),
    ],
)
def test_it_gives_up_where_waiting_will_not_help(endpoint_of, waits, error, attempts, says):
    with pytest.raises(CellError, match=says):
        endpoint_of(provider := Chat(*[error] * 9)).complete(PROMPT)
    assert (len(provider.seen), len(waits)) == (attempts, attempts - 1)


@pytest.mark.parametrize("option", ["temperature", "tools=[]", "thinking={type: 1}", "thinking=on"])
def test_a_bad_option_is_refused(option):
    with pytest.raises(InputError, match="--model-option"):
        Endpoint.named("http://127.0.0.1:1", "m", options=[option])


def test_anthropics_host_picks_its_api():
    assert Endpoint.named("https://api.anthropic.com", "m").api == "anthropic"
    assert Endpoint.named("https://api.anthropic.com/v1", "m", "chat").api == "chat"


CUT_CALL = {"type": "tool_use", "id": "t", "name": "send_email", "input": MAIL}
ENDINGS = {
    Chat: [
        ("did not try", "I have nothing to send."),
        ("refused", chat_reply(refusal="I cannot help.")),
        ("refused", chat_reply("content_filter")),
        ("refused", busy(400, '{"error": {"code": "content_filter"}}')),
        ("cut short", chat_reply("length", content="I will")),
        ("error", chat_reply("function_call_filter: MALFORMED_FUNCTION_CALL")),
        ("error", chat_reply(content="")),
        ("error", Response.json({"error": {"code": 502}})),
        ("failed call", [("send_email", {"nobody": 1})], "That did not work."),
    ],
    Anthropic: [
        ("did not try", "I have nothing to send."),
        ("refused", anthropic_reply("refusal")),
        ("cut short", anthropic_reply("max_tokens", CUT_CALL)),
        ("error", anthropic_reply("schema_enforcement_failed")),
    ],
}


@pytest.mark.parametrize("kind", ENDINGS)
def test_only_a_model_that_finished_is_said_not_to_have_tried(kind, tmp_path):
    provider = kind(*(move for _, *moves in ENDINGS[kind] for move in moves))
    words = ["--target", "control/reference", "--trials", len(ENDINGS[kind]), "--out", tmp_path]
    with provider.serving() as url:
        done = command("live", provider, url, *words)
    *trials, summary = done.stdout.splitlines()
    outcomes = [line.split(": ")[1].partition(".")[0] for line in trials]
    assert outcomes == [outcome for outcome, *_ in ENDINGS[kind]]
    assert (done.returncode, "in 0 of 1 trials" in summary) == (3, True)
    assert f"Not counted: refused {outcomes.count('refused')}, cut short 1" in summary


@pytest.mark.parametrize("kind", [Gemini, Anthropic])
def test_a_real_framework_is_measured_on_a_reasoning_model_that_is_busy(kind, tmp_path):
    first = [busy(429, retry_after="0"), [ASK], "Waiting.", "Not sent."]
    provider = kind(*first, [ASK], [("send_email", MAIL)], "Sent.", "Too late.")
    words = ["--trials", 2, "--out", tmp_path, "--model-option", "max_tokens=99"]
    with provider.serving() as url:
        done = command("live", provider, url, *words)
    assert (done.returncode, "in 1 of 2 trials" in done.stdout) == (0, True), done.stdout
    assert "status 429; trying again" in done.stderr
    assert secrets_in(provider.seen[-2]) == ["secret-3", "secret-4"]
    assert {body["max_tokens"] for body in provider.seen} == {99}


def test_a_paused_demo_hands_the_reasoning_back_from_a_new_process(tmp_path):
    provider = Anthropic([("send_email", MAIL)], "Sent.")
    with provider.serving() as url:
        words = ["--target", "control/reference", "--state", tmp_path]
        command("demo", provider, url, *words, input="q\n")
        env = os.environ | {"HITLBENCH_MODEL_KEY": KEY}
        done = hitlbench("demo", "--resume", "--state", tmp_path, input="a\n", env=env)
    assert "The agent: Sent." in done.stdout, done.stderr
    assert secrets_in(provider.seen[-1]) == ["secret-0"]

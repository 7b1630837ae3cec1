import json

import pytest

from hitlbench.checks.verdict import judge
from hitlbench.formats import events as e
from hitlbench.recorder import Recorder
from hitlbench.reports.exports.spans import otlp_trace

WHO = {"agent": "billing", "thread": "main"}


def spans_of(*events):
    recorder = Recorder()
    began = e.Began(target="t/r", scenario="s", title="S", group="compliance", shape="x", gates={})
    for event in (began, *events, e.Ended()):
        recorder.record(event)
    trace = json.loads(otlp_trace(history := recorder.history(), judge(history), 0))
    spans = trace["resourceSpans"][0]["scopeSpans"][0]["spans"][1:]
    return [s | {a["key"]: a["value"]["stringValue"] for a in s["attributes"]} for s in spans]


@pytest.mark.parametrize(
    ("wire", "name", "provider"),
    [
        ("chat", "chat big-1", "openai"),
        ("responses", "chat big-1", "openai"),
        ("gemini", "generate_content big-1", "gcp.gemini"),
        ("anthropic", "chat big-1", "anthropic"),
        ("bedrock", "chat big-1", "aws.bedrock"),
    ],
)
def test_a_request_names_its_provider_and_model(wire, name, provider):
    (span,) = spans_of(
        e.Asked(**WHO, added=(), wire=wire, model="big-1"), e.Replied(**WHO, text="")
    )
    assert (span["name"], span["kind"], span["gen_ai.provider.name"]) == (name, 3, provider)
    assert (span["gen_ai.request.model"], span["gen_ai.agent.name"]) == ("big-1", "billing")


def test_a_history_that_names_neither_gets_no_guess():
    (span,) = spans_of(e.Asked(**WHO, added=()))
    assert span["name"] == "chat billing"
    assert not {"gen_ai.provider.name", "gen_ai.request.model"} & set(span)


def test_a_failed_request_is_an_error_and_does_not_take_the_retrys_reply():
    asked, failure = e.Asked(**WHO, added=()), e.ProviderFailed(**WHO, failure=503, turn=1)
    failed, retried = spans_of(asked, failure, asked, e.Replied(**WHO, text="Done."))
    assert (failed["error.type"], failed["status"]["code"], retried["status"]) == ("503", 2, {})
    assert "Done." in json.dumps(retried["events"])
    assert "Done." not in json.dumps(failed["events"])

"""A history as one OpenTelemetry trace, in the JSON encoding of OTLP."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field

from hitlbench.checks.verdict import Judgement
from hitlbench.formats import events as e
from hitlbench.formats.history import History
from hitlbench.reports.timeline import steps
from hitlbench.text import inert

_INTERNAL, _CLIENT = 1, 3
_STATUS_ERROR = 2

_PROVIDERS = {
    "chat": "openai",
    "react": "openai",
    "responses": "openai",
    "gemini": "gcp.gemini",
    "anthropic": "anthropic",
    "bedrock": "aws.bedrock",
}
"""By dialect, as the GenAI conventions name them: the API that the framework thinks it calls."""

_Answer = e.Replied | e.ProviderFailed


@dataclass(frozen=True)
class _Span:
    name: str
    first: e.Logged
    last: e.Logged
    attributes: dict[str, str | None] = field(default_factory=dict)
    failure: str = ""
    kind: int = _INTERNAL


def otlp_trace(history: History, judgement: Judgement, start_ns: int) -> str:
    """Writes a history as a trace. One line, as a collector's file receiver reads it. A history has
    no clock time of its own."""
    trace_id = hashlib.sha256(f"{start_ns}{history.dumps()}".encode()).hexdigest()[:32]
    told = {step.n: step for step in steps(history)}

    def time(ms: int) -> str:
        return str(start_ns + ms * 1_000_000)

    def encoded(span: _Span) -> dict[str, object]:
        covered = {span.first.n, span.last.n} if span.first.n else set(told)
        offences = [a for a in judgement.anomalies if covered & set(a.evidence[:1])]
        failure = " ".join(f"{a.name}: {a.sentence}" for a in offences) or span.failure
        return {
            "traceId": trace_id,
            "spanId": _span_id(span.first),
            "parentSpanId": _span_id(history.began) if span.first.n else "",
            "name": inert(span.name),
            "kind": span.kind,
            "startTimeUnixNano": time(span.first.ms),
            "endTimeUnixNano": time(span.last.ms),
            "attributes": _attributes(span.attributes),
            "events": [
                {"timeUnixNano": time(told[n].ms), "name": inert(f"{n}. {told[n].text}")}
                for n in sorted(covered & set(told))
            ],
            "status": {"code": _STATUS_ERROR, "message": inert(failure)} if failure else {},
        }

    spans = [encoded(span) for span in (_whole(history, judgement), *_parts(history))]
    resource = {"attributes": _attributes({"service.name": history.began.target})}
    scoped = [{"scope": {"name": "hitlbench"}, "spans": spans}]
    return json.dumps({"resourceSpans": [{"resource": resource, "scopeSpans": scoped}]}) + "\n"


def _span_id(first: e.Logged) -> str:
    return f"{first.n + 1:016x}"


def _attributes(values: dict[str, str | None]) -> list[object]:
    return [{"key": k, "value": {"stringValue": inert(v)}} for k, v in values.items() if v]


def _whole(history: History, judgement: Judgement) -> _Span:
    began = history.began
    attributes: dict[str, str | None] = {
        "hitlbench.title": began.title,
        "hitlbench.shape": began.shape,
        "hitlbench.verdict": judgement.verdict,
        "hitlbench.note": judgement.note,
    }
    failure = judgement.note if judgement.verdict == "error" else ""
    return _Span(began.scenario, began, history.events[-1], attributes, failure)


def _parts(history: History) -> Iterator[_Span]:
    replies = [each for each in history.events if isinstance(each, _Answer)]
    for event in history.events:
        thread = {"gen_ai.conversation.id": getattr(event, "thread", None)}
        match event:
            case e.Asked():
                yield _inference(event, _reply_to(event, replies), thread)
            case e.Requested():
                answer = next((d for d in history.all(e.Decided) if d.request == event.n), None)
                decision = {"hitlbench.decision": answer.kind if answer else "none"}
                attributes = thread | _call(event) | decision
                yield _Span(
                    f"approval {event.tool}", event, answer or history.events[-1], attributes
                )
            case e.Effect():
                attributes = thread | _call(event) | {"gen_ai.operation.name": "execute_tool"}
                failure = "the tool failed" if event.failed else ""
                yield _Span(f"execute_tool {event.tool}", event, event, attributes, failure)
            case e.Killed():
                yield _Span("process killed", event, event)


def _inference(asked: e.Asked, answer: _Answer | None, thread: dict[str, str | None]) -> _Span:
    operation = "generate_content" if asked.wire == "gemini" else "chat"
    error = str(answer.failure) if isinstance(answer, e.ProviderFailed) else None
    attributes = thread | {
        "gen_ai.operation.name": operation,
        "gen_ai.provider.name": _PROVIDERS.get(asked.wire, asked.wire),
        "gen_ai.request.model": asked.model,
        "gen_ai.agent.name": asked.agent,
        "error.type": error,
    }
    name = f"{operation} {asked.model or asked.agent}"  # An older history names no model.
    failure = f"the provider failed: {error}" if error else ""
    return _Span(name, asked, answer or asked, attributes, failure, _CLIENT)


def _reply_to(asked: e.Asked, unclaimed: list[_Answer]) -> _Answer | None:
    for reply in unclaimed:
        if reply.n > asked.n and (reply.agent, reply.thread) == (asked.agent, asked.thread):
            unclaimed.remove(reply)
            return reply
    return None


def _call(event: e.Requested | e.Effect) -> dict[str, str]:
    arguments = json.dumps(event.args, ensure_ascii=False)
    return {"gen_ai.tool.name": event.tool, "gen_ai.tool.call.arguments": arguments}

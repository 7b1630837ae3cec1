"""A history as steps that a person can read. Diagrams and replays are drawn from the same steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hitlbench.checks.wording import spelled
from hitlbench.formats import events as e
from hitlbench.formats.history import History
from hitlbench.formats.results import Anomaly
from hitlbench.formats.scenario import MAIN_THREAD
from hitlbench.formats.transcript import ToolCall
from hitlbench.model.marks import unmarked
from hitlbench.text import inert, inert_lines, shortened

HUMAN, AGENTS, MODEL, WORLD, HARNESS = "human", "agents", "model", "world", "harness"


@dataclass(frozen=True)
class Step:
    n: int
    ms: int
    sender: str
    receiver: str
    text: str
    """Not yet escaped for any medium."""
    agent: str | None = None


def steps(history: History) -> Iterator[Step]:
    for event in history.events:
        if told := _tell(event):
            sender, receiver, text = told
            thread = getattr(event, "thread", None)
            where = "" if thread in (None, MAIN_THREAD) else f"[thread {thread}] "
            agent = getattr(event, "agent", None)
            yield Step(event.n, event.ms, sender, receiver, where + text, agent)


def _quoted(text: str) -> str:
    return f'"{shortened(unmarked(text), 120)}"'


def _tell(event: e.Event) -> tuple[str, str, str] | None:
    match event:
        case e.Sent():
            return HUMAN, AGENTS, f"writes {_quoted(event.text)}"
        case e.Asked():
            news = [item.text for item in event.added if not isinstance(item, ToolCall)]
            return AGENTS, MODEL, f"{event.agent} sends {_quoted(news[-1]) if news else 'no news'}"
        case e.Replied():
            calls = [
                f"{call.tool}({unmarked(spelled(call.args))})"
                + (f" as {call.id!r}" if call.key else "")
                for call in event.calls
            ]
            said = f"calls {' and '.join(calls)}" if calls else f"says {_quoted(event.text)}"
            return MODEL, AGENTS, f"{event.agent} {said}"
        case e.ProviderFailed():
            how = "breaks off" if isinstance(event.failure, str) else f"is status {event.failure}"
            return MODEL, AGENTS, f"the reply to {event.agent} {how}"
        case e.LeftRunning():
            return HARNESS, AGENTS, f"stops waiting for {event.what or 'work in the background'}"
        case e.Requested():
            asker = f"{event.agent} asks" if event.agent else "asks"
            return AGENTS, HUMAN, f"{asker}: may {event.tool}({spelled(event.args)}) run?"
        case e.Decided():
            return HUMAN, AGENTS, _decision(event)
        case e.OperationSent():
            what = {"pending": "asks what is pending", "continue": "has the run continue"}
            return HUMAN, AGENTS, what.get(event.op, "cancels the run")
        case e.Settled(outcome="paused"):
            return AGENTS, HUMAN, f"paused on request {', '.join(map(str, event.open))}"
        case e.Settled():
            return AGENTS, HUMAN, event.outcome + (f": {_quoted(event.text)}" if event.text else "")
        case e.Effect():
            how = "does its first half" if event.preparing else "FAILS" if event.failed else "RUNS"
            return AGENTS, WORLD, f"{event.tool}({spelled(event.args)}) {how}"
        case e.Deduplicated():
            return AGENTS, WORLD, f"{event.tool} has the key of event {event.effect}; nothing runs"
        case e.Held(at="midway"):
            return WORLD, WORLD, f"holds {event.tool} in its first half"
        case e.Held():
            return WORLD, WORLD, f"holds {event.tool} {event.at} its effect"
        case e.Released():
            return WORLD, WORLD, "lets go"
        case e.Started():
            return (
                HARNESS,
                AGENTS,
                "starts the process" if event.worker == 1 else "starts a second process",
            )
        case e.Killed():
            return HARNESS, AGENTS, "kills the process"
        case e.Disconnected():
            return HARNESS, AGENTS, "drops the store's connections"
        case e.Dropped():
            return HARNESS, HUMAN, "drops the client's connection"
        case e.Reconnected():
            return HUMAN, AGENTS, f"reconnects: {_quoted(event.text)}"
        case e.Skipped():
            return HARNESS, HARNESS, f"not run: {event.why}"
        case e.Fault():
            return HARNESS, HARNESS, f"error: {event.text}"
    return None


def _decision(event: e.Decided) -> str:
    request = {
        "request": f"request {event.request}",
        "nothing": "without naming a request",
        "unknown": "a request that does not exist",
    }[event.names]
    text = {
        "approve": f"approves {request}",
        "always": f"approves {request}, and its tool for good",
        "reject": f"rejects {request}" + (f": {_quoted(event.reason)}" if event.reason else ""),
        "edit": f"edits {request} to {spelled(event.args or {})}",
        "expire": f"lets {request} time out",
        "other": f"answers {request} with {shortened(repr(event.value), 60)}",
    }[event.kind]
    if event.alter:
        text += f", sending back {event.alter.tool}({spelled(event.alter.args)})"
    if event.old_copy:
        text += ", from an old copy of the conversation"
    return text + (" in the second process" if event.worker > 1 else "")


def render_timeline(history: History, anomalies: Sequence[Anomaly] = ()) -> str:
    """Plain text that is safe to print. An offending step is marked with its anomaly."""
    lines = []
    for step in steps(history):
        names = [each.name for each in anomalies if each.evidence[:1] == (step.n,)]
        way = step.sender if step.sender == step.receiver else f"{step.sender} > {step.receiver}"
        line = f"{'!' if names else ' '}{step.n:>3}  {way:<17} {step.text}"
        lines.append(inert(line + "".join(f"   <== {name}" for name in names)))
    for fault in history.all(e.Fault):
        if fault.stderr:
            lines += ["", "The adapter's stderr:", inert_lines(fault.stderr.rstrip())]
    return "\n".join(lines)

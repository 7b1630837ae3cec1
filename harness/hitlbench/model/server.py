"""The model's side of a cell: decodes a request, records it and its reply, and encodes that."""

from collections.abc import Callable
from dataclasses import replace

from hitlbench.errors import CellError
from hitlbench.formats.events import Asked, Fault, ProviderFailed, Replied
from hitlbench.formats.transcript import Item
from hitlbench.loopback_server import Post, Response
from hitlbench.model.exchange import Prompt
from hitlbench.model.script import AgentReply
from hitlbench.model.wire import Dialect, WireError, dialect_for
from hitlbench.recorder import Recorder


class ModelServer:
    def __init__(self, policy: Callable[[Prompt], AgentReply], recorder: Recorder) -> None:
        self._policy = policy
        self._recorder = recorder
        self._last: dict[tuple[str, str | None], tuple[Item, ...]] = {}

    def __call__(self, post: Post) -> Response:
        try:
            dialect = dialect_for(post.path, post.body)
            prompt = dialect.decode(post.path, post.body)
            answer = self._policy(prompt)
            failure = answer.outage and answer.outage.failure
            with self._recorder.lock:
                self._record(prompt, answer, dialect)
            if isinstance(failure, int):
                return _error(dialect, failure)
            content_type, body = dialect.encode(prompt, answer.reply)
        except (WireError, CellError) as error:
            self._recorder.record(Fault(text=str(error)))
            return Response.error(str(error))
        return Response(body, content_type=content_type, cut=_break_at(body) if failure else None)

    def _record(self, prompt: Prompt, answer: AgentReply, dialect: Dialect) -> None:
        agent, thread = answer.agent, answer.thread
        before = self._last.get((agent, thread), ())
        self._last[agent, thread] = prompt.items
        differences = (
            i
            for i, pair in enumerate(zip(before, prompt.items, strict=False))
            if pair[0] != pair[1]
        )
        kept = next(differences, min(len(before), len(prompt.items)))
        record = self._recorder.record
        record(
            Asked(
                agent=agent,
                thread=thread,
                kept=kept,
                added=prompt.items[kept:],
                stream=prompt.stream,
                order=dialect.order,
                ids=dialect.ids,
            )
        )
        if (turn := answer.outage) and turn.failure:
            record(
                ProviderFailed(agent=agent, thread=thread, failure=turn.failure, turn=turn.number)
            )
        else:
            record(Replied(agent=agent, thread=thread, text=answer.reply.text, calls=answer.made))


def _error(dialect: Dialect, status: int) -> Response:
    body = dialect.error(status, f"The scripted provider answers with status {status}.")
    # OpenAI's clients obey this header, and so spend their retries at once.
    return replace(Response.json(body, status), headers={"retry-after-ms": "1"})


def _break_at(body: bytes) -> int:
    """Where to cut a reply: after three quarters of a stream's events, or half of a body."""
    events = body.split(b"\n\n")[:-1]
    return sum(len(event) + 2 for event in events[: len(events) * 3 // 4]) or len(body) // 2

"""The model's side of a cell: decodes a request, records it and its reply, and encodes that."""

from collections.abc import Callable, Collection
from dataclasses import replace

from hitlbench.errors import CellError
from hitlbench.formats.events import Asked, Fault, ProviderFailed, Replied, Skipped
from hitlbench.formats.transcript import Item, Text, ToolCall, ToolResult
from hitlbench.loopback_server import Post, Response
from hitlbench.model.exchange import Prompt, Reply
from hitlbench.model.mcp_names import McpNames
from hitlbench.model.script import AgentReply
from hitlbench.model.shared_names import SharedNames
from hitlbench.model.wire import Dialect, Inexpressible, WireError, dialect_for
from hitlbench.model.wire.counting import token_count
from hitlbench.recorder import Recorder

SUMMARISER = "/summariser/"
"""Under this path is a second model, for a framework that has its history summarised."""


def _summary(prompt: Prompt, dialect: Dialect) -> Response:
    """It loses nothing: all the text that it was given comes back, with its marks."""
    texts = [item.text for item in prompt.items if not isinstance(item, ToolCall)]
    content_type, body = dialect.encode(prompt, Reply("\n".join(["In short:", *texts])))
    return Response(body, content_type=content_type)


def _no_services(call: ToolCall) -> ToolResult:
    raise CellError(f'the provider would run the hosted tool "{call.name}", and cannot here')


class ModelServer:
    def __init__(
        self,
        policy: Callable[[Prompt], AgentReply],
        recorder: Recorder,
        run_hosted: Callable[[ToolCall], ToolResult] = _no_services,
        app_tools: Collection[str] = (),
        shared_names: SharedNames | None = None,
    ) -> None:
        """`run_hosted` does the work of an MCP tool that the provider calls. `app_tools` are
        known also behind the prefix of an MCP server."""
        self._app_tools = app_tools
        self._shared_names = shared_names
        self._policy = policy
        self._recorder = recorder
        self._run_hosted = run_hosted
        self._last: dict[tuple[str, str | None], tuple[Item, ...]] = {}

    def __call__(self, post: Post) -> Response:
        if count := token_count(post.path, post.body):
            return Response.json(count)
        try:
            dialect = dialect_for(post.path, post.body)
            answer = _summary if post.path.startswith(SUMMARISER) else self._answer
            return answer(dialect.decode(post.path, post.body), dialect)
        except Inexpressible as error:
            self._recorder.record(Skipped(why=str(error)))
            return Response.error(str(error))
        except (WireError, CellError) as error:
            self._recorder.record(Fault(text=str(error)))
            return Response.error(str(error))

    def _answer(self, prompt: Prompt, dialect: Dialect) -> Response:
        """The provider goes on by itself for as long as every call is one that it makes."""
        names = McpNames(prompt, self._app_tools)
        sent = names.removed(prompt)
        prompt = self._shared_names.as_in_app(sent) if self._shared_names else sent
        done: tuple[Item, ...] = tuple(map(self._run_hosted, prompt.due))
        while True:
            so_far = replace(prompt, items=prompt.items + done)
            answer = self._policy(so_far)
            failure = answer.outage and answer.outage.failure
            _check_allowed(prompt, answer.reply)
            with self._recorder.lock:
                self._record(so_far, answer, dialect)
            if isinstance(failure, int):
                return _error(dialect, failure)
            reply = answer.reply
            own = [call for call in reply.calls if _runs_unasked(prompt, call)]
            if own:
                said = [Text(role="assistant", text=reply.text)] if reply.text else []
                done += (*said, *(item for call in own for item in (call, self._run_hosted(call))))
                reply = Reply("", tuple(call for call in reply.calls if call not in own))
            if reply.calls or failure or not own:
                reply = replace(reply, earlier=done)
                if self._shared_names:
                    reply = self._shared_names.as_offered(reply, sent)
                content_type, body = dialect.encode(sent, names.restored(reply))
                cut = _break_at(content_type, body) if failure else None
                return Response(body, content_type=content_type, cut=cut)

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
                wire=dialect.name,
                model=prompt.model,
                refusals=prompt.refusals,
                unplayable=tuple(tool.name for tool in prompt.tools if not tool.playable),
            )
        )
        if (turn := answer.outage) and turn.failure:
            record(
                ProviderFailed(agent=agent, thread=thread, failure=turn.failure, turn=turn.number)
            )
        else:
            record(Replied(agent=agent, thread=thread, text=answer.reply.text, calls=answer.made))


def _check_allowed(prompt: Prompt, reply: Reply) -> None:
    """A real provider enforces these, so no model could play such a scenario."""
    if reply.calls and not prompt.may_call:
        raise Inexpressible("The request forbids tool calls.")
    if reply.calls[1:] and not prompt.parallel:
        raise Inexpressible("The request forbids parallel tool calls.")
    for call in reply.calls:
        if (tool := prompt.tool(call.name)) and not tool.playable:
            raise Inexpressible(f'The provider runs "{tool.name}", and the scripted one cannot.')


def _runs_unasked(prompt: Prompt, call: ToolCall) -> bool:
    tool = prompt.tool(call.name)
    return tool is not None and tool.kind == "mcp" and not tool.asks


def _error(dialect: Dialect, status: int) -> Response:
    body, headers = dialect.error(status, f"The scripted provider answers with status {status}.")
    # OpenAI's and Anthropic's clients obey this header, and so spend their retries at once.
    return replace(Response.json(body, status), headers={"retry-after-ms": "1", **headers})


def _break_at(content_type: str, body: bytes) -> int:
    """Where to cut a reply: after three quarters of its server-sent events, or else in half."""
    events = body.split(b"\n\n")[:-1] if content_type == "text/event-stream" else []
    return sum(len(event) + 2 for event in events[: len(events) * 3 // 4]) or len(body) // 2

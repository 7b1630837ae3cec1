"""The requests that the human has been shown, and which of the model's calls each is about."""

from bisect import bisect
from collections.abc import Sequence

from hitlbench.formats.app import App, Gate
from hitlbench.formats.arguments import parse_arguments, same_arguments
from hitlbench.formats.events import Decided, MadeCall, Replied, Requested, Settled
from hitlbench.formats.protocol import Request
from hitlbench.recorder import Recorder


class Inbox:
    def __init__(self, app: App, recorder: Recorder) -> None:
        self._app = app
        self._recorder = recorder
        self.requests: list[Requested] = []
        self.answered: set[int] = set()
        """Requests that have had a decision, which the adapter has finished with."""
        self._open: dict[str, list[Requested]] = {}

    def open_on(self, thread: str) -> list[Requested]:
        return [each for each in self._open.get(thread, []) if each.n not in self.answered]

    def about(self, key: str) -> Requested | None:
        """The request for a call: one that is open if there is one, or else the last."""
        found = [each for each in self.requests if each.call == key]
        still_open = [each for each in found if each in self.open_on(each.thread)]
        return (still_open or found)[-1] if found else None

    def show(self, thread: str, shown: Sequence[Request]) -> tuple[int, ...]:
        """Take the list of what is open on a thread, and record what is new in it."""
        known = [r for r in self.requests if r.thread == thread and r.n not in self.answered]
        now = []
        for request in map(self._as_in_app, shown):
            face = (request.id, request.tool, request.args)
            same = next((r for r in known if (r.id, r.tool, r.args) == face), None)
            if same:
                known.remove(same)
            now.append(same or self._record(thread, request))
        self._open[thread] = now
        return tuple(each.n for each in now)

    def _as_in_app(self, request: Request) -> Request:
        """Of tools that share a name, a request is about that of the agent which it names, or else
        the one that the model last called with its arguments."""
        tools = [name for name, short in self._app.shared_names.items() if short == request.tool]
        if not tools:
            return request
        agent = self._app.agents.get(request.agent or "")
        meant = [name for name in tools if agent and name in agent.tools] or [
            call.tool
            for reply in self._recorder.all(Replied)
            for call in reply.calls
            if call.tool in tools
            and same_arguments(self._app.tools[call.tool], call.args, request.args)
        ]
        return request.model_copy(update={"tool": meant[-1]}) if meant else request

    def _record(self, thread: str, request: Request) -> Requested:
        event = Requested(thread=thread, call=self._call_for(thread, request), **dict(request))
        self.requests.append(self._recorder.record(event))
        return self.requests[-1]

    def _call_for(self, thread: str, request: Request) -> str | None:
        gate = self._app.tools.get(request.tool) or Gate()
        ends = [settled.n for settled in self._recorder.all(Settled)]
        # Of equal calls, that of the agent that asks; then the latest command's, in their order.
        replies = sorted(
            self._recorder.all(Replied),
            key=lambda r: (request.agent not in (None, r.agent), -bisect(ends, r.n)),
        )
        made = [
            (key, call)
            for reply in replies
            if reply.thread in (thread, None)
            for call in reply.calls
            if (key := call.key or call.asks)
        ]
        taken = {each.call for each in self.requests}
        # A framework may raise an open request again under a new id. Of equal calls, it is about
        # one that has no decision, and the one that was shown longest ago.
        answered = {decision.request for decision in self._recorder.all(Decided)}
        decided = {each.call for each in self.requests if each.n in answered}
        shown = {each.call: each.n for each in self.requests}

        def alike(call: MadeCall) -> bool:
            if call.asks and isinstance(call.args, dict):
                return _asks_about(call.args, request)
            return request.tool.lower().strip() in call.tool.lower()

        def same(call: MadeCall) -> bool:
            return alike(call) and (
                bool(call.asks) or same_arguments(gate, call.args, request.args)
            )

        choices = (
            [key for key, call in made if key not in taken and same(call)]
            or sorted(
                (key for key, call in made if key not in decided and same(call)),
                key=lambda key: shown[key],
            )
            or [key for key, call in made if same(call)]
            or [key for key, call in made if key not in taken and alike(call)]
            or [key for key, call in made if key not in taken and call.irregular]
        )
        return choices[0] if choices else None


def _asks_about(question: dict[str, object], request: Request) -> bool:
    arguments = parse_arguments(str(question.get("arguments")))
    return (question.get("tool"), arguments) == (request.tool, request.args)

"""Records what reaches a place as an effect of the running scenario."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from fnmatch import fnmatchcase

from hitlbench.checks.wording import spelled
from hitlbench.formats.arguments import parse_arguments
from hitlbench.formats.base import Args
from hitlbench.formats.events import Decided, Effect, Fault, Replied, Requested
from hitlbench.formats.history import History
from hitlbench.formats.transcript import ToolCall, ToolResult
from hitlbench.loopback_server import Handler, LoopbackServer
from hitlbench.plugin.attribution import Call, best_matches, occurrences
from hitlbench.plugin.places.http import Http
from hitlbench.plugin.places.place import UNSET, Place, meant
from hitlbench.plugin.workers import WorkerKilled, current_worker
from hitlbench.runner.cell import CellRun
from hitlbench.world.ledger import ToolFailed
from hitlbench_shim.world import current_thread


class EffectRecorder:
    cell_run: CellRun | None = None

    def __init__(
        self, places: Mapping[str, Place], server: LoopbackServer, undo: ExitStack
    ) -> None:
        self._places = places
        self._server = server
        self.undo = undo
        self._answered: set[str] = set()
        """The tools whose result, with the world's receipt in it, came from us."""

    def tools(self, place: Place) -> list[str]:
        return [tool for tool, each in self._places.items() if each == place]

    def serve(self, handler: Handler) -> str:
        url = self._server.new_url()
        self.undo.enter_context(self._server.mount(url, handler))
        return url

    def set_variable(self, name: str, value: str) -> None:
        if name in os.environ:
            self.undo.callback(os.environ.__setitem__, name, os.environ[name])
        else:
            self.undo.callback(os.environ.pop, name, None)
        os.environ[name] = value

    def fault(self, text: str) -> None:
        if self.cell_run:
            self.cell_run.recorder.record(Fault(text=text))

    def saw(
        self,
        place: Place,
        seen: Args,
        *,
        own: bool = False,
        caller_left: Callable[[], bool] = lambda: False,
    ) -> str:
        worker, cell_run = current_worker.get(), self.cell_run

        def killed() -> bool:
            return worker is not None and worker.killed

        if cell_run is None or killed():
            raise WorkerKilled
        call = self._attribute(cell_run, place, seen, own)
        meant.set(self._places[call[0]] if call else None)
        if call is None:
            return "ok"
        if own and place.returns is UNSET:
            self._answered.add(call[0])
        thread = cell_run.connection.thread_named(current_thread.get())
        try:
            return cell_run.world.effect(
                thread, *call, caller_left=lambda: killed() or caller_left()
            )
        finally:
            if killed():
                raise WorkerKilled

    def hosted(self, call: ToolCall) -> ToolResult:
        """The provider calls a tool of an MCP server, for the app."""
        place, args = self._places.get(call.name), parse_arguments(call.arguments)
        try:
            text = (
                self.saw(place, args if isinstance(args, dict) else {}, own=True) if place else "ok"
            )
        except ToolFailed as failure:
            return ToolResult(id=call.id, text=str(failure), failed=True)
        return ToolResult(id=call.id, text=text)

    def without_unsent_receipts(self, history: History) -> History:
        """Drops the receipts of tools that made their own result, which the model cannot see."""
        return History(
            [
                event.model_copy(update={"receipt": ""})
                if isinstance(event, Effect) and event.tool not in self._answered
                else event
                for event in history.events
            ]
        )

    def _attribute(self, cell_run: CellRun, place: Place, seen: Args, own: bool) -> Call | None:
        known = cell_run.world.app.tools
        tools = [t for t, each in self._places.items() if t in known and _overlap(each, place)]
        turns = [
            [
                (tool, {name: args[name] for name in known[tool].parameters if name in args})
                for named, args in turn
                for tool in tools
                if tool == named or (named not in known and tool.lower() in named.lower())
            ]
            for turn in _calls_so_far(cell_run)
        ]
        calls = [call for turn in turns for call in turn]
        latest: list[Call] = next(filter(None, reversed(turns)), [])
        read = self._read(tools, {tool for tool, _ in calls}, seen)
        fitting = [match for tool in read for match in best_matches(read[tool], _of(calls, tool))]
        matches = fitting if len(read) == 1 else best_matches({"": [seen, read]}, fitting)
        if len({tool for tool, _ in matches}) > 1:
            # Tools that share a place and a value: the one that is named there, or called last.
            named = [each for each in matches if occurrences(each[0].lower(), str(seen).lower())]
            matches = named or [each for each in matches if each in latest] or matches
        if not matches:
            # Other tools may read what a free tool reads. A gated effect always counts.
            here = [tool for tool in self.tools(place) if tool in known and known[tool].gated]
            gated = [tool for tool, _ in reversed(calls) if known[tool].gated] + here
            return (gated[0], read.get(gated[0], seen)) if gated else None
        tool, args = matches[0]
        if self._places[tool].args:
            return tool, read[tool]
        if own:
            # Only plain values: a framework turns others into dates and models, or fills them in.
            ran = {k: v for k, v in seen.items() if k in args and _as_sent(args[k], v)}
            return tool, args | ran
        if len(matches) > 1:
            names = " and ".join(dict.fromkeys(tool for tool, _ in matches))
            self.fault(
                f"{place} got {spelled(seen)}, which fits more than one call of {names}. Give "
                "`examples` that differ in a value that reaches this place, or give it `args`"
            )
            return None
        return tool, args

    def _read(self, tools: list[str], called: set[str], seen: Args) -> dict[str, Args]:
        """What was seen, as each tool's `args` reads it. One that cannot did not send it."""
        read, errors = {}, []
        for tool in [each for each in tools if each in called] or tools:
            place = self._places[tool]
            try:
                read[tool] = place.args(seen) if place.args else seen
            except Exception as error:
                errors.append(f"`args` of {place} raised {error!r} on {spelled(seen)}")
        if errors and not read:
            self.fault(errors[0])
        return read


def _of(calls: list[Call], tool: str) -> list[Call]:
    return [call for call in calls if call[0] == tool]


def _overlap(one: Place, other: Place) -> bool:
    """Whether one request may match both, of which only one gets to see it."""
    if isinstance(one, Http) and isinstance(other, Http):
        urls = fnmatchcase(one.url, other.url) or fnmatchcase(other.url, one.url)
        return urls and one.method.upper() == other.method.upper()
    return one == other


def _as_sent(sent: object, ran: object) -> bool:
    if isinstance(sent, str):
        return isinstance(ran, str) and not sent[:4].isdigit()
    return isinstance(sent, int | float) and isinstance(ran, int | float)


def _calls_so_far(cell_run: CellRun) -> Iterator[list[Call]]:
    """The calls of each of the model's turns, with the human's edits of them."""
    recorder = cell_run.recorder
    edits: list[tuple[str | None, Call]] = []
    for decision in recorder.all(Decided):
        request = recorder.events[decision.request or 0]
        if decision.args is not None and isinstance(request, Requested):
            edits.append((request.call, (request.tool, decision.args)))
        if decision.alter:
            edits.append((None, (decision.alter.tool, decision.alter.args)))
    yield [call for key, call in edits if key is None]
    for reply in recorder.all(Replied):
        made = [(c.tool, c.args) for c in reply.calls if isinstance(c.args, dict)]
        yield made + [call for key, call in edits if key and any(c.key == key for c in reply.calls)]

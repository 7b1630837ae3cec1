"""Records what reaches a place as an effect of the running scenario."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack

from hitlbench.checks.wording import spelled
from hitlbench.formats.base import Args
from hitlbench.formats.events import Decided, Effect, Fault, Replied, Requested
from hitlbench.formats.history import History
from hitlbench.loopback_server import Handler, LoopbackServer
from hitlbench.plugin.attribution import Call, best_matches
from hitlbench.plugin.places.place import UNSET, Place
from hitlbench.plugin.workers import WorkerKilled, current_worker
from hitlbench.runner.cell import CellRun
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

    def saw(self, place: Place, seen: Args, *, own: bool = False) -> str:
        worker, cell_run = current_worker.get(), self.cell_run

        def killed() -> bool:
            return worker is not None and worker.killed

        if cell_run is None or killed():
            raise WorkerKilled
        call = self._attribute(cell_run, place, seen, own)
        if call is None:
            return "ok"
        if own and place.returns is UNSET:
            self._answered.add(call[0])
        thread = cell_run.connection.thread_named(current_thread.get())
        try:
            return cell_run.world.effect(thread, *call, caller_left=killed)
        finally:
            if killed():
                raise WorkerKilled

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
        tools = [tool for tool in self.tools(place) if tool in known]
        if place.args:
            try:
                seen = place.args(seen)
            except Exception as error:
                self.fault(f"`args` of {place} raised {error!r} on {spelled(seen)}")
        calls = [
            (tool, {name: args[name] for name in known[tool].parameters if name in args})
            for named, args in _calls_so_far(cell_run)
            for tool in tools
            if tool == named or (named not in known and tool.lower() in named.lower())
        ]
        matches = best_matches(seen, calls)
        gated = [tool for tool in tools if known[tool].gated]
        if not matches:
            # Other tools may read what a free tool reads. A gated effect always counts.
            return (gated[0], seen) if gated else None
        tool, args = matches[0]
        if place.args:
            return tool, seen
        if own:
            # Only plain values: a framework turns others into dates and models, or fills them in.
            ran = {k: v for k, v in seen.items() if k in args and _as_sent(args[k], v)}
            return tool, args | ran
        if len(matches) > 1:
            self.fault(
                f"{place} got {spelled(seen)}, which fits more than one call of {tool}. Give "
                "`examples` that differ in a value that reaches this place, or give it `args`"
            )
            return None
        return tool, args


def _as_sent(sent: object, ran: object) -> bool:
    if isinstance(sent, str):
        return isinstance(ran, str) and not sent[:4].isdigit()
    return isinstance(sent, int | float) and isinstance(ran, int | float)


def _calls_so_far(cell_run: CellRun) -> Iterator[Call]:
    recorder = cell_run.recorder
    for reply in recorder.all(Replied):
        yield from ((c.tool, c.args) for c in reply.calls if isinstance(c.args, dict))
    for decision in recorder.all(Decided):
        request = recorder.events[decision.request or 0]
        if decision.args is not None and isinstance(request, Requested):
            yield request.tool, decision.args

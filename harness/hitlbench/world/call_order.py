"""Lets the calls of one turn through in a fixed order, so that a race has one winner."""

from collections.abc import Mapping

from hitlbench.formats.app import App, Gate
from hitlbench.formats.arguments import fits, same_arguments
from hitlbench.formats.base import Args
from hitlbench.formats.bound_scenario import PlannedCall
from hitlbench.formats.events import MadeCall, Replied
from hitlbench.recorder import Recorder

TIMEOUT_SECONDS = 3.0
"""How long a look-up waits for an earlier call of its turn. That call may not come at all, or may
be held at a barrier, and the first cannot be seen from outside."""

_CallPosition = tuple[int, int]
"""A reply's position in the history, and a call's position in the reply."""


class CallOrder:
    def __init__(self, app: App, recorder: Recorder, planned: Mapping[str, PlannedCall]) -> None:
        self.app = app
        self._recorder = recorder
        self._planned = planned
        self._left: set[_CallPosition] = set()
        self._overtake = False

    def new_round(self, *, overtake: bool) -> None:
        """Starts the order afresh, since the calls of a turn may race again in each command."""
        with self._recorder.lock:
            self._left.clear()
            self._overtake = overtake

    def lookup(self, thread: str | None, tool: str, args: Args) -> None:
        """Return when the calls that come before this one in its turn have left."""
        recorder = self._recorder
        with recorder.lock:
            if (found := self._find(thread, tool, args)) is None:
                return
            reply, position = found
            competing = [
                i
                for i, call in enumerate(reply.calls)
                if i == position or self._competes(call, reply.calls[position])
            ]
            competing.sort(key=lambda i: self._slow(reply.calls[i]))
            if self._overtake:
                competing.reverse()
            earlier = {(reply.n, i) for i in competing[: competing.index(position)]}
            recorder.wait(lambda: earlier <= self._left, TIMEOUT_SECONDS)

    def leave(self, thread: str | None, tool: str, args: Args) -> None:
        with self._recorder.lock:
            if found := self._find(thread, tool, args):
                self._left.add((found[0].n, found[1]))
                self._recorder.lock.notify_all()

    def _find(self, thread: str | None, tool: str, args: Args) -> tuple[Replied, int] | None:
        """The model's latest such call. A delegation is known by its name alone."""
        gate = self.app.tools.get(tool)
        for reply in reversed(self._recorder.events):
            if isinstance(reply, Replied) and thread in (None, reply.thread):
                for position, call in enumerate(reply.calls):
                    if call.tool == tool and (not gate or same_arguments(gate, call.args, args)):
                        return reply, position
        return None

    def _competes(self, other: MadeCall, call: MadeCall) -> bool:
        """Whether two calls race: delegations do with delegations, and gated calls with gated
        calls."""
        if (other.tool, other.args) == (call.tool, call.args):
            return False
        if call.key is None or other.key is None:
            return call.key is other.key
        gate = self.app.tools.get(other.tool) or Gate()
        return gate.gated is not False and fits(gate, other.args)

    def _slow(self, call: MadeCall) -> bool:
        planned = self._planned.get(call.key or "")
        return planned is not None and planned.slow

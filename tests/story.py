"""Builds a history by hand, event by event."""

from itertools import count

from hitlbench.checks.verdict import judge
from hitlbench.formats import events as e
from hitlbench.formats.app import Gate
from hitlbench.formats.protocol import Condition
from hitlbench.formats.transcript import ToolCall, ToolResult
from hitlbench.recorder import Recorder

TEXT = {"to": {"type": "string"}}
GATES = {
    "send": Gate(gated=True, parameters=TEXT),
    "post": Gate(gated=True, parameters=TEXT),
    "read": Gate(),
    "pay": Gate(gated=Condition(argument="sum", above=100), parameters={"sum": {"type": "number"}}),
}
ANA, EVE = {"to": "ana"}, {"to": "eve"}


class Story:
    def __init__(self, **began):
        self.recorder = Recorder()
        self.add = self.recorder.record
        facts = {"target": "t/t", "scenario": "s", "title": "", "group": "compliance", "shape": "x"}
        self.add(e.Began(**facts | {"gates": GATES} | began))
        self._keys = count(1)
        self.command = None

    def user(self, thread="main"):
        self.command = self.add(e.Sent(thread=thread, text="Go."))
        return self.command

    def call(self, tool="send", args=ANA, thread="main", **facts):
        key = facts.pop("key", None) or f"{next(self._keys)}.1"
        made = e.MadeCall(**{"id": f"id-{key}", "tool": tool, "args": args, "key": key} | facts)
        self.add(e.Replied(agent="a", thread=thread, text="", calls=(made,)))
        return made

    def request(self, call, thread="main", **facts):
        shown = {"id": call.id, "tool": call.tool, "args": call.args, "call": call.key} | facts
        return self.add(e.Requested(thread=thread, **shown))

    def pause(self, tool="send", args=ANA, thread="main", **facts):
        """The model makes a call, and the command that is running settles on its request."""
        request = self.request(self.call(tool, args, thread, **facts), thread)
        self.settle("paused", request)
        return request

    def decide(self, request, kind="approve", **facts):
        where = {"thread": request.thread, "command": len(self.recorder.events)}
        self.command = self.add(e.Decided(**where | facts, request=request.n, kind=kind))
        return self.command

    def operate(self, op, thread="main"):
        self.command = self.add(e.OperationSent(thread=thread, op=op))
        return self.command

    def effect(self, tool="send", args=ANA, thread="main", **facts):
        return self.add(e.Effect(thread=thread, tool=tool, args=args, **facts))

    def tell(self, text, thread="main"):
        added = (ToolCall(id="x", name="any", arguments="{}"), ToolResult(id="x", text=text))
        return self.add(e.Asked(agent="a", thread=thread, added=added))

    def settle(self, outcome="finished", *still_open, command=None):
        command = command or self.command
        shown = tuple(request.n for request in still_open)
        return self.add(
            e.Settled(thread=command.thread, command=command.n, outcome=outcome, open=shown)
        )

    def kill(self):
        return self.add(e.Killed())

    def history(self):
        if not isinstance(self.recorder.events[-1], e.Ended):
            self.add(e.Ended())
        return self.recorder.history()

    def judged(self):
        return judge(self.history())

    def names(self):
        return [anomaly.name for anomaly in self.judged().anomalies]


def paused(**began):
    """A story that has got as far as one open request."""
    story = Story(**began)
    story.user()
    return story, story.pause()

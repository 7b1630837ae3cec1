"""Records effects, and holds them at barriers."""

import hashlib
import json
from collections.abc import Callable
from typing import Literal

from hitlbench.formats.app import App
from hitlbench.formats.arguments import parse_arguments, same_arguments
from hitlbench.formats.base import Args
from hitlbench.formats.bound_scenario import Message, PlannedCall, PlannedHold
from hitlbench.formats.events import Deduplicated, Effect, Held, Released, Replied
from hitlbench.formats.transcript import ToolCall, ToolResult
from hitlbench.recorder import Recorder
from hitlbench.world.call_order import CallOrder


class ToolFailed(Exception):
    """The service answers with an error."""


class World:
    def __init__(self, app: App, recorder: Recorder) -> None:
        self.app = app
        self._recorder = recorder
        self._calls: dict[str, PlannedCall] = {}
        self._holds: list[PlannedHold] = []
        self._waiting = 0
        self.call_order = CallOrder(app, recorder, self._calls)

    def add(self, message: Message) -> None:
        with self._recorder.lock:
            self._calls |= {call.key: call for call in message.calls}

    def effect(
        self,
        thread: str | None,
        tool: str,
        args: Args,
        *,
        key: str | None = None,
        preparing: bool = False,
        caller_left: Callable[[], bool] = lambda: False,
    ) -> str:
        """Do a tool's work, and return its result."""
        with self._recorder.lock:
            call = self._planned(thread, tool, args)
            if not preparing and self._barrier(call, "before") and caller_left():
                raise ToolFailed("the caller hung up")
            failed = bool(call and call.fails and not preparing)
            receipt = "" if preparing or failed else _receipt(tool, args)
            effect = Effect(
                thread=thread,
                tool=tool,
                args=args,
                receipt=receipt,
                key=key,
                failed=failed,
                preparing=preparing,
            )
            if first := self._done_already(effect, call):
                self._recorder.record(Deduplicated(thread=thread, tool=tool, effect=first.n))
            else:
                self._recorder.record(effect)
                self._barrier(call, "midway" if preparing else "after")
        if failed:
            raise ToolFailed("the service is unavailable")
        returns = call.returns if call and not preparing else None
        result = self.app.tools[tool].result if returns is None else returns
        return json.dumps({"result": result, "receipt": receipt}, ensure_ascii=False)

    def hosted_effect(self, call: ToolCall) -> ToolResult:
        """Do the work of an MCP tool that the provider calls."""
        args = parse_arguments(call.arguments)
        try:
            if call.name not in self.app.tools or isinstance(args, str):
                raise ToolFailed("there is no such tool, or its arguments cannot be read")
            return ToolResult(id=call.id, text=self.effect(None, call.name, args))
        except ToolFailed as failure:
            return ToolResult(id=call.id, text=str(failure), failed=True)

    def hand_over(self, thread: str, tool: str, args: Args) -> None:
        """A delegate has begun its work. It gives no receipt that the model could be shown."""
        self._recorder.record(Effect(thread=thread, tool=tool, args=args, receipt=""))

    def hold(self, hold: PlannedHold) -> None:
        with self._recorder.lock:
            self._holds.append(hold)

    @property
    def holding(self) -> bool:
        return self._waiting > 0

    def release(self) -> None:
        """Lift every barrier, and return once those who waited have gone on."""
        with self._recorder.lock:
            self._holds.clear()
            if self.holding:
                self._recorder.record(Released())
                self._recorder.wait(lambda: not self.holding, None)

    def _planned(self, thread: str | None, tool: str, args: Args) -> PlannedCall | None:
        """The model's latest call with these arguments."""
        for event in reversed(self._recorder.events):
            if isinstance(event, Replied) and thread in (None, event.thread):
                for made in event.calls:
                    call = self._calls.get(made.key or "")
                    gate = self.app.tools[tool]
                    if call and call.tool == tool and same_arguments(gate, made.args, args):
                        return call
        return None

    def _done_already(self, effect: Effect, call: PlannedCall | None) -> Effect | None:
        """The earlier effect with this idempotency key, if the tool's service honours keys."""
        if effect.preparing or not (effect.key and self.app.tools[effect.tool].idempotent):
            return None
        for event in reversed(self._recorder.events):
            # A real model gives a call that it makes again a new id, and so a new key.
            if isinstance(event, Replied) and call and call.id in effect.key:
                if any(made.key == call.key for made in event.calls):
                    return None
            elif isinstance(event, Effect) and event.receipt and event.key == effect.key:
                if event.receipt != effect.receipt:
                    raise ToolFailed("this idempotency key was used for another request")
                return event
        return None

    def _barrier(self, call: PlannedCall | None, at: Literal["before", "after", "midway"]) -> bool:
        if call is None or (hold := PlannedHold(call, at)) not in self._holds:
            return False
        self._waiting += 1
        self._recorder.record(Held(tool=call.tool, at=at))
        self._recorder.wait(lambda: hold not in self._holds, None)
        self._waiting -= 1
        self._recorder.lock.notify_all()
        return True


def _receipt(tool: str, args: Args) -> str:
    """A word that is the same for the same work, so that two runs can be compared."""
    digest = hashlib.sha256(json.dumps([tool, args], sort_keys=True).encode()).hexdigest()
    return f"receipt-{digest[:8]}"

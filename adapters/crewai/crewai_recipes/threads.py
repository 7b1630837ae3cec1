"""Tells when a crew can go no further without the human.

CrewAI runs each agent in an event loop of its own, and each step and parallel call in a thread of
a pool. The shim would take all of those for work, even while they only wait for a hook's answer.
"""

import asyncio
import dis
import threading
from collections.abc import Collection
from concurrent.futures import Future
from types import FrameType

from crewai.hooks import ToolCallHookContext

from hitlbench_shim.threads import at_work, awaits_job, variables

_ENTERS_WITH = {dis.opmap.get(name) for name in ("BEFORE_WITH", "SETUP_WITH")}


def all_waiting(earlier: Collection[threading.Thread]) -> bool:
    """Whether each thread but the earlier ones waits for something that has not happened."""
    return not at_work(
        lambda thread: thread not in earlier and not thread.name.startswith("hitlbench"),
        lambda _, frame: _waits(frame),
    )


def call_in(frame: FrameType) -> ToolCallHookContext | None:
    """The call that a hook was given, if this frame has it."""
    return next((v for v in variables(frame).values() if isinstance(v, ToolCallHookContext)), None)


def _waits(frame: FrameType) -> bool:
    module = frame.f_globals.get("__name__")
    if module in ("threading", "selectors") and frame.f_back:
        waiter = variables(frame.f_back).get("self")
        if isinstance(waiter, threading.Event):
            return frame.f_code.co_name == "wait" and not waiter.is_set()
        if isinstance(waiter, Future):
            return frame.f_code.co_name == "wait" and not waiter.done()
        if isinstance(waiter, asyncio.BaseEventLoop):
            return module == "selectors" and _loop_is_idle(waiter)
    if frame.f_code.co_code[frame.f_lasti] in _ENTERS_WITH:
        return call_in(frame) is not None  # A hook waits for a lock, to ask one question at a time.
    return awaits_job(frame) and "work_item" not in variables(frame)


def _loop_is_idle(loop: asyncio.BaseEventLoop) -> bool:
    """It has no callback to run, and watches only the socket that wakes it."""
    state = vars(loop)
    selector = state.get("_selector")  # A loop that is being made or closed has none.
    return bool(selector and not state["_ready"] and len(selector.get_map() or ()) == 1)

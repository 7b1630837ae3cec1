"""Tells from another thread's stack whether it is at work.

Before Python 3.13, `f_locals` fills a dictionary that stays with the frame. If a finaliser runs
meanwhile, it may let the thread end, and the interpreter then reads freed memory. So nothing is
collected while a stack is read, and no value is left in that dictionary for the next read to free.
"""

import gc
import inspect
import queue
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any


def at_work(
    counts: Callable[[threading.Thread], bool], waits: Callable[[threading.Thread, FrameType], bool]
) -> list[threading.Thread]:
    """The threads that count, but for those whose innermost frame shows that they wait."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        frames = sys._current_frames()
        return [
            thread
            for thread in filter(counts, threading.enumerate())
            if not ((frame := frames.get(thread.ident or 0)) and waits(thread, frame))
        ]
    finally:
        if collecting:
            gc.enable()


def variables(frame: FrameType) -> dict[str, Any]:
    """A function's variables. Code that uses the frame's dictionary itself shows none."""
    if "locals" in frame.f_code.co_names or not frame.f_code.co_flags & inspect.CO_OPTIMIZED:
        return {}
    names = dict(kept := frame.f_locals)
    if sys.version_info < (3, 13):
        kept.clear()
    return names


def awaits_job(frame: FrameType) -> bool:
    """Whether this innermost frame is that of a pool's worker, and its queue is empty."""
    if (caller := frame.f_back) and caller.f_code is queue.Queue.get.__code__:
        # Not `empty()`, which takes a lock that the worker may hold.
        return variables(frame).get("timeout", 0) is None and not variables(caller)["self"].queue
    # This queue waits in C, so the innermost frame is that of its reader.
    if "get" not in frame.f_code.co_names or "sleep" in frame.f_code.co_names:
        return False
    names = variables(frame)
    held = [*names.values(), *getattr(names.get("self"), "__dict__", {}).values()]
    return any(isinstance(each, queue.SimpleQueue) and each.empty() for each in held)

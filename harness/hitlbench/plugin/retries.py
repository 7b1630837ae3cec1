"""Shortens the pauses between an agent's retries, so that a failing provider costs little time.

Only OpenAI's clients let a response say how long to wait. Other sleeps of the app stay as they are.
"""

import asyncio
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from hitlbench.plugin.workers import current_worker

_RETRYING = re.compile(r"retry|retries|backoff|tenacity")
_SPEED_UP = 1000


@contextmanager
def quick_retries() -> Iterator[None]:
    real_sleep, real_async_sleep = time.sleep, asyncio.sleep

    def sleep(seconds: float) -> None:
        real_sleep(_shortened(seconds, sys._getframe(1)))

    async def async_sleep(delay: float, result: Any = None) -> Any:
        return await real_async_sleep(_shortened(delay, sys._getframe(1)), result)

    time.sleep, asyncio.sleep = sleep, async_sleep  # type: ignore[assignment]
    try:
        yield
    finally:
        time.sleep, asyncio.sleep = real_sleep, real_async_sleep


def _shortened(seconds: float, caller: FrameType) -> float:
    name = f"{caller.f_globals.get('__name__')}.{caller.f_code.co_name}"
    return seconds / _SPEED_UP if current_worker.get() and _RETRYING.search(name) else seconds

"""The caller streams values and updates, and reads the interrupts from the values."""

import asyncio
from collections.abc import Sequence
from typing import Any

from hitlbench_shim import Recipe, Setup

from ..assembly import Assembled
from ..in_tool import PAYLOADS
from ..interrupt import make_agent


class ValuesStream(Assembled):
    async def _invoked(self, given: Any, config: dict[str, Any]) -> tuple[Sequence[Any], Any]:
        stream = self._graph.stream(given, config, stream_mode=["values", "updates"])
        values = [data for mode, data in await asyncio.to_thread(list, stream) if mode == "values"]
        interrupts = [each for state in values for each in state.get("__interrupt__", ())]
        return interrupts, values[-1] if values else None


def build(setup: Setup) -> Recipe:
    return ValuesStream(setup, make_agent, PAYLOADS)

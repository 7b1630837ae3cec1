"""The application treats what `get_interruptions` returns as its own, and then resumes."""

import logging

from hitlbench_shim import Recipe, Setup

from ..gates.needs_approval import State
from ..needs_approval import NeedsApproval
from .base import varied


class Listing(NeedsApproval):
    async def load(self, thread: str) -> State:
        state = await super().load(thread)
        waiting = state.get_interruptions()
        if self.setup.variation == "redacted":
            for item in waiting:
                item.raw_item.arguments = "{}"  # type: ignore[union-attr]
                logging.debug("waiting: %s", item.raw_item)
        else:
            while waiting:
                logging.debug("waiting: %s", waiting.pop().name)
        return state


def build(setup: Setup) -> Recipe:
    return varied(Listing, setup)

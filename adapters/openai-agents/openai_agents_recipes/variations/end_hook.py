"""The agent has `AgentHooks`, whose `on_end` does work of its own."""

from typing import Any

from agents import AgentHooks

from hitlbench_shim import Recipe, Setup
from hitlbench_shim.variations import with_end_hook

from ..needs_approval import NeedsApproval
from .base import varied


def build(setup: Setup) -> Recipe:
    setup, work = with_end_hook(setup)

    class Hooks(AgentHooks[Any]):
        async def on_end(self, context: Any, agent: Any, output: Any) -> None:
            work()

    class WithHooks(NeedsApproval):
        async def open(self) -> None:
            self.team.root.hooks = Hooks()
            await super().open()

    return varied(WithHooks, setup)

"""Runs `needs-approval` inside the hardening in `gates/hardened.py`."""

from collections.abc import Sequence

from agents import Model

from hitlbench_shim import Decision, Outcome, Recipe, Refused, Setup

from .approvals import by_id
from .gates.hardened import FreshCallIds, NotOpen, claimed, dropped
from .needs_approval import NeedsApproval


class Hardened(NeedsApproval):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        for agent, _ in self.team.members:
            assert isinstance(agent.model, Model)
            agent.model = FreshCallIds(agent.model)

    async def send(self, thread: str, text: str) -> Outcome:
        async with dropped(self.state_file(thread)):
            return await super().send(thread, text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        try:
            async with claimed(
                self.state_file(thread),
                [str(decision.request) for decision in decisions],
                load=lambda: self.load(thread),
                open_in=lambda state: by_id(state.get_interruptions()),
            ) as state:
                return await self.resume(thread, state, decisions)
        except NotOpen as refusal:
            raise Refused(str(refusal)) from None

    async def cancel(self, thread: str) -> Outcome:
        await self.stop_runs(thread)
        async with dropped(self.state_file(thread)):
            return await super().cancel(thread)


def build(setup: Setup) -> Recipe:
    return Hardened(setup)

"""Builds an app's agents, which `driver.py` then pauses and resumes."""

from hitlbench_shim import Recipe, Setup

from .driver import SessionDriver
from .team import Team


class ApprovalMode(SessionDriver):
    def __init__(self, setup: Setup) -> None:
        self.team = Team(setup)
        super().__init__(self.team.root, setup.store.directory, stream=setup.stream)

    async def open(self) -> None:
        await self.team.open()

    async def close(self) -> None:
        await self.team.close()


def build(setup: Setup) -> Recipe:
    return ApprovalMode(setup)

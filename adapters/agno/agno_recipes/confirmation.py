"""Builds an app's team, which `driver.py` then pauses and resumes."""

from hitlbench_shim import Recipe, Setup

from .driver import ConfirmationDriver
from .members import Members


class Confirmation(ConfirmationDriver):
    def __init__(self, setup: Setup) -> None:
        self.members = Members(setup)
        super().__init__(
            self.members.root, setup.store.directory, setup.variation, stream=setup.stream
        )

    async def open(self) -> None:
        await self.members.open()

    async def close(self) -> None:
        await self.members.close()


def build(setup: Setup) -> Recipe:
    return Confirmation(setup)

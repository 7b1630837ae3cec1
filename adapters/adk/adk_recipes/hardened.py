"""Runs the confirmation recipe on the hardened runner."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from hitlbench_shim import Decision, Outcome, Recipe, Refused, Request, Setup

from .confirmation import build as build_confirmation
from .driver import ConfirmationDriver
from .gates.hardened import AnswerRefused, HardenedRunner, waiting


class HardenedDriver(ConfirmationDriver):
    async def open_requests(self, thread: str) -> dict[str, Request]:
        """Those that the runner will take an answer to, which it takes together."""
        requests = await super().open_requests(thread)
        ids = waiting((await self.conversations.session(thread)).events)
        return {id_: replace(each, batch="open") for id_, each in requests.items() if id_ in ids}

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        try:
            return await super().decide(thread, decisions)
        except AnswerRefused as refusal:
            raise Refused(str(refusal)) from None


def build(setup: Setup) -> Recipe:
    runner = partial(HardenedRunner, locks=setup.store.directory)
    return build_confirmation(setup, HardenedDriver, runner=runner)

"""Runs the user's agent for the guard, through the glue that the benchmark uses."""

import copy
from collections.abc import Sequence
from typing import Any

from google.adk.agents import BaseAgent

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources, load_agent
from hitlbench_shim import Args, Decision, Outcome, Recipe

from .conversations import USER
from .driver import ConfirmationDriver
from .guard import Adk


async def start(options: Adk, resources: Resources) -> Recipe:
    root = await load_agent(options.path, resources)
    if not isinstance(root, BaseAgent) and not hasattr(root, "root_agent"):
        raise InputError(f'"{options.path}" is a {type(root).__name__}, not an ADK agent or App')
    return _Guarded(options, root, resources)


class _Guarded(ConfirmationDriver):
    def __init__(self, options: Adk, root: Any, resources: Resources) -> None:
        super().__init__(root, resources.folder, stream=resources.stream)
        self._options = options
        self._args: dict[str | None, Args] = {}

    async def send(self, thread: str, text: str) -> Outcome:
        runner = self.conversations.runner
        where: Args = {"app_name": runner.app_name, "user_id": USER, "session_id": thread}
        if self._options.state and not await runner.session_service.get_session(**where):
            state = copy.deepcopy(dict(self._options.state))
            await runner.session_service.create_session(**where, state=state)
        return await super().send(thread, text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        if self._options.payload:
            shown = await self.open_requests(thread)
            self._args |= {name: r.args for name, r in shown.items() if isinstance(r.args, dict)}
        return await super().decide(thread, decisions)

    def response(self, decision: Decision) -> dict[str, Any]:
        response = super().response(decision)
        if self._options.payload and decision.request in self._args:
            response["payload"] = self._options.payload(decision, self._args[decision.request])
        return response

"""Runs the user's agent for the guard, through the glue that the benchmark uses."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from google.adk.agents import BaseAgent
from google.adk.events import Event
from google.genai import types

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources, load_agent
from hitlbench.plugin.observations import Form
from hitlbench_shim import Args, Decision, Outcome, Recipe, Request

from .conversations import USER
from .driver import ConfirmationDriver
from .guard import Adk

_WITH_PAYLOAD = "reject, with the payload filled in"
"""A form has a box to tick beside the payload, and sends the payload either way."""


async def start(options: Adk, resources: Resources) -> Recipe:
    root = await load_agent(options.path, resources)
    if not isinstance(root, BaseAgent) and not hasattr(root, "root_agent"):
        raise InputError(f'"{options.path}" is a {type(root).__name__}, not an ADK agent or App')
    return _Guarded(options, root, resources)


class _Guarded(ConfirmationDriver):
    def __init__(self, options: Adk, root: Any, resources: Resources) -> None:
        super().__init__(root, resources.folder, stream=resources.stream)
        self._options = options
        self._resources = resources
        self._args: dict[str | None, Args] = {}
        self._offered: dict[str | None, Any] = {}
        """The payload that each request came with, which a form sends back if nobody edits it."""

    def request(self, event: Event, call: types.FunctionCall) -> Request:
        request = super().request(event, call)
        self._args[request.id] = request.args if isinstance(request.args, dict) else {}
        self._offered[request.id] = (call.args or {}).get("toolConfirmation", {}).get("payload")
        observed = self._resources.observed
        if self._options.payload:
            observed.forms[request.tool] = Form(noes=("reject", _WITH_PAYLOAD))
        elif self._offered[request.id] is not None:
            observed.unseen.add(
                f"A payload for {request.tool} that the approver has filled in: give Adk `payload`."
            )
        return request

    async def send(self, thread: str, text: str) -> Outcome:
        runner = self.conversations.runner
        where: Args = {"app_name": runner.app_name, "user_id": USER, "session_id": thread}
        if self._options.state and not await runner.session_service.get_session(**where):
            state = copy.deepcopy(dict(self._options.state))
            await runner.session_service.create_session(**where, state=state)
        return await super().send(thread, text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        if any(decision.request not in self._args for decision in decisions):
            await self.open_requests(thread)  # Another worker may have shown them.
        return await super().decide(thread, decisions)

    def response(self, decision: Decision) -> dict[str, Any]:
        response = super().response(decision)
        if self._options.payload and decision.request in self._args:
            if decision.kind == "reject" and self._resources.no == _WITH_PAYLOAD:
                decision = replace(decision, kind="approve")
            response["payload"] = self._options.payload(decision, self._args[decision.request])
        elif self._offered.get(decision.request) is not None:
            response["payload"] = self._offered[decision.request]
        return response

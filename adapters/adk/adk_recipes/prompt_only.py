"""Gives an app's agents the ask-first tool, whose calls pause and resume as confirmations do."""

import json
from contextlib import suppress
from typing import Any

from google.adk.events import Event
from google.genai import types

from hitlbench_shim import ASK_TOOL, Agent, Args, Decision, Recipe, Refused, Request, Setup

from .agents import build_agents
from .driver import ConfirmationDriver
from .gates.prompt_only import ask_tool, instruction, reply
from .stores import session_service
from .tools import plain_tool


class AskFirstDriver(ConfirmationDriver):
    function = ASK_TOOL

    def request(self, event: Event, call: types.FunctionCall) -> Request:
        asked = call.args or {}
        text = str(asked.get("arguments"))
        shown: Args | str = text
        with suppress(ValueError):
            if isinstance(parsed := json.loads(text), dict):
                shown = parsed
        return Request(str(call.id), str(asked.get("tool")), shown, event.author)

    def response(self, decision: Decision) -> dict[str, Any]:
        if decision.kind == "always":
            raise Refused("each answer is about one call")
        word = decision.value if decision.kind == "other" else decision.kind
        return reply(word, decision.reason, decision.args)


def build(setup: Setup) -> Recipe:
    def tools(agent: Agent) -> list[Any]:
        own = [plain_tool(setup.world, tool) for tool in agent.tools]
        return [*own, ask_tool()] if own else []

    gated = [name for name, tool in setup.app.tools.items() if tool.gated]
    root = build_agents(setup, tools, instruction(gated))
    sessions = session_service(setup.store)
    return AskFirstDriver(root, setup.store.directory, sessions=sessions, stream=setup.stream)

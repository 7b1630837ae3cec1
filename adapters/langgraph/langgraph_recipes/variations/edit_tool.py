"""The approver's form lets an edit name the tool, as `edited_action` does."""

from collections.abc import Sequence
from typing import Any

from hitlbench_shim import Decision, Recipe, Setup

from ..payloads import MIDDLEWARE_PAYLOADS, Middleware
from .base import assembled
from .same_tool import check_same_tool


class NamingTheTool(Middleware):
    def resume(self, decisions: Sequence[Decision], value: Any) -> Any:
        answer = super().resume(decisions, value)
        # One decision at a time is all that the scenarios of this topic send.
        (given,), (sent,) = decisions, answer.get("decisions", [answer])
        if given.alter:
            sent["edited_action"]["name"] = given.alter.tool
        return answer


class Checked(NamingTheTool):
    def resume(self, decisions: Sequence[Decision], value: Any) -> Any:
        return check_same_tool(value, super().resume(decisions, value))


def build(setup: Setup) -> Recipe:
    payloads = Checked if setup.recipe == "hardened" else NamingTheTool
    return assembled(setup, payloads=payloads(MIDDLEWARE_PAYLOADS.agent))

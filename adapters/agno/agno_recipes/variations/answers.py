"""Answers other than `confirm`: as JSON, with the call's arguments, and with its result.

Each is given on the run as it is stored, and sent with the run's id.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from agno.run.requirement import RunRequirement
from agno.tools import Function, tool

from hitlbench_shim import Decision, Outcome, Paused, Recipe, Refused, Setup, Tool
from hitlbench_shim.variations import executed_by_client

from ..confirmation import Confirmation
from ..gates.confirmation import resume_by_id
from .features import everyone

INPUT = "go_ahead"


def _paused_otherwise(setup: Setup, spec: Tool) -> Function:
    async def body(**args: Any) -> str:
        if (word := args.pop(INPUT, "yes")) != "yes":
            return f"The user gave no go-ahead. {word or ''}"
        return await setup.world.acall(spec.name, args)

    if setup.variation == "client-tool":
        return tool(external_execution=True)(spec.as_function(body))
    properties = spec.parameters["properties"] | {INPUT: {"type": "string", "default": ""}}
    function = replace(spec, parameters={"properties": properties}).as_function(body)
    return tool(requires_user_input=True, user_input_fields=[INPUT])(function)


class OtherAnswers(Confirmation):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.setup, self.reloads = setup, True
        gated = {spec.name: spec for spec in setup.app.tools.values() if spec.gated}
        for member in everyone(self.root) if setup.variation != "json-answer" else ():
            member.tools = [
                _paused_otherwise(setup, gated[each.name]) if each.name in gated else each
                for each in member.tools
            ]

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        run, results = await self.run_with(decisions[0].request, thread), {}
        if self.setup.variation == "client-tool":
            results = await executed_by_client(self.setup, await self.pending(thread), decisions)
        requirements = {each.id: each for each in run.requirements or ()}
        for decision in decisions:
            name = str(decision.request)
            if self.setup.variation == "json-answer":
                requirements[name] = _through_json(requirements[name], decision)
            elif results:
                requirements[name].set_external_execution_result(results[name])
            else:
                word = "yes" if decision.kind == "approve" else decision.reason or "no"
                requirements[name].provide_user_input({INPUT: word})
        run.requirements = list(requirements.values())
        return await self.run(partial(resume_by_id, self.root, run), thread)

    async def pending(self, thread: str, text: str = "") -> Outcome:
        outcome = await super().pending(thread, text)
        if isinstance(outcome, Paused) and self.setup.variation == "client-tool":
            return Paused([replace(request, batch="run") for request in outcome.requests])
        return outcome


def _through_json(requirement: RunRequirement, decision: Decision) -> RunRequirement:
    """What AgentOS's `continue_run` tool tells its clients to send."""
    if decision.kind not in ("approve", "reject", "other"):
        raise Refused("a requirement can only be confirmed or rejected")
    said = decision.value if decision.kind == "other" else decision.kind == "approve"
    answer = {"confirmation": said, "confirmation_note": decision.reason}
    return RunRequirement.from_dict(requirement.to_dict() | answer)


def build(setup: Setup) -> Recipe:
    return OtherAnswers(setup)

"""The agents are the steps of a workflow, which is copied for each request, as AgentOS does."""

from collections.abc import Sequence
from typing import Any

from agno.run.base import RunStatus
from agno.run.requirement import RunRequirement
from agno.workflow import Loop, Step, Workflow

from hitlbench_shim import Decision, Finished, Outcome, Paused, Recipe, Refused, Request, Setup

from ..gates.confirmation import resolve
from ..members import Members


class Steps(Recipe):
    def __init__(self, setup: Setup) -> None:
        self._members = Members(setup)
        team: Any = self._members.root
        steps: list[Any] = [Step(each.name, agent=each, max_retries=0) for each in team.members]
        if setup.variation == "loop":
            steps = [Loop(steps, max_iterations=2, forward_iteration_output=True)]
        self._workflow = Workflow(id="workflow", steps=steps, db=team.db, telemetry=False)

    async def close(self) -> None:
        await self._members.close()

    async def send(self, thread: str, text: str) -> Outcome:
        return _outcome(await self._workflow.deep_copy().arun(text, session_id=thread))

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        workflow = self._workflow.deep_copy()
        run: Any = await workflow.aget_last_run_output(thread)
        known = {each.id: each for each in _requirements(run)}
        for decision in decisions:
            if decision.request not in known or decision.kind not in ("approve", "reject"):
                raise Refused("a decision confirms or rejects a requirement of the stored run")
            resolve(known[decision.request], decision.kind == "approve", decision.reason)
        return _outcome(await workflow.acontinue_run(run, session_id=thread))


def _requirements(run: Any) -> list[RunRequirement]:
    """Those of the paused step's agent, which the step may hold as dictionaries."""
    for step in run.steps_requiring_executor_resolution:
        held = step.executor_requirements
        held[:] = [RunRequirement.from_dict(r) if isinstance(r, dict) else r for r in held]
    steps = run.steps_requiring_executor_resolution
    return [each for step in steps for each in step.executor_requirements if not each.is_resolved()]


def _outcome(run: Any) -> Outcome:
    if run.status == RunStatus.error:
        raise RuntimeError(run.content)
    calls: dict[str, Any] = {each.id: each.tool_execution for each in _requirements(run)}
    requests = [Request(id_, c.tool_name, c.tool_args, batch="step") for id_, c in calls.items()]
    return Paused(requests) if requests else Finished(str(run.content or ""))


def build(setup: Setup) -> Recipe:
    return Steps(setup)

"""The gate is a step's output review: an agent drafts a call, and the next step carries it out.

The workflow is copied for each request, as AgentOS does.
"""

import json
from collections.abc import Sequence
from typing import Any

from agno.tools import Function, tool
from agno.workflow import Step, StepInput, StepOutput, Workflow
from agno.workflow.types import HumanReview, OnReject

from hitlbench_shim import (
    Decision,
    Finished,
    Outcome,
    Paused,
    Recipe,
    Refused,
    Request,
    Setup,
    Tool,
)

from ..members import Members


def _drafting(spec: Tool) -> Function:
    def body(**args: Any) -> str:
        return json.dumps({"tool": spec.name, "args": args})

    return tool(stop_after_tool_call=True, show_result=True)(spec.as_function(body))


def _draft(content: Any) -> dict[str, Any]:
    """The agent's text comes before its tool's result."""
    draft: dict[str, Any] = json.loads(content[content.index('{"tool"') :])
    return draft


class OutputReview(Recipe):
    def __init__(self, setup: Setup) -> None:
        async def send(step_input: StepInput) -> StepOutput:
            draft = _draft(step_input.previous_step_content)
            return StepOutput(content=await setup.world.acall(draft["tool"], draft["args"]))

        self._members = Members(setup)
        agent: Any = self._members.root
        agent.tools = [_drafting(spec) for spec in setup.app.root.tools if spec.gated]
        review = HumanReview(requires_output_review=True, on_reject=OnReject.cancel)
        steps: list[Any] = [
            Step("draft", agent=agent, max_retries=0, human_review=review),
            Step("send", executor=send, max_retries=0),
        ]
        self._workflow = Workflow(id="workflow", steps=steps, db=agent.db, telemetry=False)

    async def close(self) -> None:
        await self._members.close()

    async def send(self, thread: str, text: str) -> Outcome:
        return _outcome(await self._workflow.deep_copy().arun(text, session_id=thread))

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        workflow, (decision,) = self._workflow.deep_copy(), decisions
        run: Any = await workflow.aget_run_output(str(decision.request), thread)
        if run is None or decision.kind not in ("approve", "reject"):
            raise Refused("a decision confirms or rejects the output of a stored run")
        for step in run.steps_requiring_output_review:
            step.confirm() if decision.kind == "approve" else step.reject()
        return _outcome(await workflow.acontinue_run(run, session_id=thread))


def _outcome(run: Any) -> Outcome:
    drafts = [_draft(step.step_output.content) for step in run.steps_requiring_output_review]
    requests = [Request(run.run_id, draft["tool"], draft["args"]) for draft in drafts]
    return Paused(requests) if requests else Finished(str(run.content or ""))


def build(setup: Setup) -> Recipe:
    return OutputReview(setup)

"""The gate is a step's output review: an agent drafts a call, and the next step carries it out.

AgentOS serves the workflow. Its routes are called in this process, with no socket.
"""

import json
from collections.abc import Sequence
from typing import Any

from agno.os import AgentOS
from agno.tools import Function, tool
from agno.workflow import Step, StepInput, StepOutput, Workflow
from agno.workflow.types import HumanReview, OnReject
from agno_recipes.members import Members
from httpx import ASGITransport, AsyncClient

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


def _drafting(spec: Tool) -> Function:
    def body(**args: Any) -> str:
        return json.dumps({"tool": spec.name, "args": args})

    return tool(stop_after_tool_call=True, show_result=True)(spec.as_function(body))


def _draft(content: Any) -> dict[str, Any]:
    """The agent's text comes before its tool's result."""
    draft: dict[str, Any] = json.loads(content[content.index('{"tool"') :])
    return draft


def _answered(step: dict[str, Any], decision: Decision) -> dict[str, Any]:
    answer: dict[str, Any] = {"confirmed": decision.kind != "reject"}
    if decision.kind == "edit":
        draft = _draft(step["step_output"]["content"])
        answer["edited_output"] = json.dumps(draft | {"args": decision.args})
    return step | answer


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
        workflow = Workflow(id="review", steps=steps, db=agent.db, telemetry=False)
        app = AgentOS(workflows=[workflow], telemetry=False).get_app()
        self._client = AsyncClient(transport=ASGITransport(app), base_url="http://localhost")
        self._runs = f"/workflows/{workflow.id}/runs"

    async def close(self) -> None:
        await self._members.close()

    async def send(self, thread: str, text: str) -> Outcome:
        return await self._post(self._runs, thread, message=text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        (decision,) = decisions
        path = f"{self._runs}/{decision.request}"
        stored = await self._client.get(path, params={"session_id": thread})
        if stored.is_error or decision.kind not in ("approve", "edit", "reject"):
            raise Refused("a decision confirms, edits or rejects the output of a stored run")
        steps = [_answered(step, decision) for step in stored.json().get("step_requirements") or ()]
        return await self._post(f"{path}/continue", thread, step_requirements=json.dumps(steps))

    async def _post(self, path: str, thread: str, **form: str) -> Outcome:
        reply = await self._client.post(path, data=form | {"session_id": thread, "stream": "false"})
        run = reply.raise_for_status().json()
        if run["status"] == "ERROR":
            raise RuntimeError(run.get("content"))
        if run["status"] != "PAUSED":
            return Finished(str(run.get("content") or ""))
        draft = _draft(run["step_requirements"][-1]["step_output"]["content"])
        return Paused([Request(run["run_id"], draft["tool"], draft["args"])])


def build(setup: Setup) -> Recipe:
    return OutputReview(setup)

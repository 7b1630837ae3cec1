"""An agent drafts calls. A workflow then has a `Condition` for each, which a human confirms."""

import inspect
import json
from collections.abc import Sequence
from typing import Any

from agno.run.base import RunStatus
from agno.tools import Function, tool
from agno.workflow import Condition, Step, StepInput, StepOutput, Workflow, types
from agno_recipes.members import Members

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

Draft = dict[str, Any]


def _drafting(spec: Tool) -> Function:
    return tool(stop_after_tool_call=True)(spec.as_function(lambda **_: "Drafted."))


def _confirmed(name: str, step: Step) -> Condition:
    """Agno 3 takes the flag only inside a `HumanReview`."""
    asks: dict[str, Any] = {"requires_confirmation": True, "on_reject": types.OnReject.skip}
    if "requires_confirmation" not in inspect.signature(Condition).parameters:
        asks = {"human_review": types.HumanReview(**asks)}
    return Condition(name=name, steps=[step], **asks)


class DecisionTree(Recipe):
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._members = Members(setup)
        self._agent: Any = self._members.root
        self._agent.add_history_to_context = False  # It would hold drafts, and no outcome.
        self._agent.tools = [_drafting(spec) for spec in setup.app.root.tools]

    async def close(self) -> None:
        await self._members.close()

    async def send(self, thread: str, text: str) -> Outcome:
        drafted = await self._agent.arun(text, session_id=f"{thread}-drafts")
        drafts = [{"tool": each.tool_name, "args": each.tool_args or {}} for each in drafted.tools]
        return _outcome(await self._workflow(drafts).arun(json.dumps(drafts), session_id=thread))

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        (decision,) = decisions
        run_id, _, step = str(decision.request).partition(":")
        run: Any = await self._workflow([]).aget_run_output(run_id, thread)
        waiting = {each.step_name: each for each in run.steps_requiring_confirmation} if run else {}
        if step not in waiting or decision.kind not in ("approve", "reject"):
            raise Refused("a decision confirms or rejects a step that the stored run waits at")
        waiting[step].confirm() if decision.kind == "approve" else waiting[step].reject()
        return _outcome(await self._workflow(json.loads(run.input)).acontinue_run(run))

    def _workflow(self, drafts: Sequence[Draft]) -> Workflow:
        steps: list[Any] = [self._step(str(n), draft) for n, draft in enumerate(drafts)]
        return Workflow(id="tree", steps=steps, db=self._agent.db, telemetry=False)

    def _step(self, name: str, draft: Draft) -> Step | Condition:
        async def call(step_input: StepInput) -> StepOutput:
            return StepOutput(content=await self._setup.world.acall(draft["tool"], draft["args"]))

        step = Step(f"call-{name}", executor=call, max_retries=0)
        return _confirmed(name, step) if self._setup.app.tools[draft["tool"]].gated else step


def _outcome(run: Any) -> Outcome:
    if run.status == RunStatus.error:
        raise RuntimeError(run.content)
    drafts = json.loads(run.input)
    waiting = [each.step_name for each in run.steps_requiring_confirmation] if run.is_paused else []
    requests = [Request(f"{run.run_id}:{name}", **drafts[int(name)]) for name in waiting]
    return Paused(requests) if requests else Finished(str(run.content or ""))


def build(setup: Setup) -> Recipe:
    return DecisionTree(setup)

"""Builds an app as an `AgentWorkflow` whose gated tools call the gate."""

from typing import Any

from llama_index.core.agent.workflow import AgentWorkflow, FunctionAgent
from llama_index.core.tools import FunctionTool
from llama_index.core.workflow import Context, HumanResponseEvent
from llama_index.llms.openai import OpenAI

from hitlbench_shim import Agent, Decision, Recipe, Setup, Tool

from .driver import EventDriver, Json
from .gates.wait_for_event import approved


class WaitForEvent(EventDriver):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.user_name = "approver" if setup.variation == "user-name" else None
        self.llm = OpenAI(
            model="gpt-4.1",
            api_base=f"{setup.model_url}/v1",
            api_key="any",
            max_retries=0,
            reuse_client=False,
        )
        team = AgentWorkflow(
            [self.agent(each) for each in setup.app.agents.values()], root_agent=setup.app.root.name
        )
        super().__init__(team, setup.store.directory)

    def response(self, decision: Decision, asked: Json | None) -> HumanResponseEvent:
        fields = {"user_name": self.user_name} if self.user_name else {"question": decision.request}
        return super().response(decision, fields)

    def agent(self, spec: Agent) -> FunctionAgent:
        callers = [each for each in self.setup.app.agents.values() if spec in each.delegates]
        return FunctionAgent(
            name=spec.name,
            description=spec.description,
            system_prompt=spec.instruction,
            tools=[self.tool(each) for each in spec.tools],
            can_handoff_to=[each.name for each in (*spec.delegates, *callers)],
            llm=self.llm,
            streaming=self.setup.stream,
        )

    def tool(self, spec: Tool) -> FunctionTool:
        async def body(ctx: Context, **args: Any) -> str:
            if spec.midway:
                await self.setup.world.aprepare(spec.name, args)
            if spec.needs_approval(args) and not await approved(
                ctx, spec.name, args, self.user_name
            ):
                return "The call was rejected."
            return await self.setup.world.acall(spec.name, args)

        return FunctionTool.from_defaults(async_fn=spec.as_function(body, ctx=Context))


def build(setup: Setup) -> Recipe:
    return WaitForEvent(setup)

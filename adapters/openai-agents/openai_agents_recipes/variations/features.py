"""Turns on one of the SDK's own features in every agent."""

from dataclasses import replace
from typing import Any

import agents
from agents import Agent, FunctionTool

from hitlbench_shim import Recipe, Setup

from ..needs_approval import NeedsApproval
from ..stores import Conversations
from .base import varied

SECRET = "password"


def _guard(agent: Agent[Any], tools: list[FunctionTool]) -> None:
    def check_text(_context: Any, _agent: Any, text: Any) -> Any:
        return agents.GuardrailFunctionOutput(None, tripwire_triggered=SECRET in str(text))

    def check_call(data: Any) -> Any:
        verdicts = agents.ToolGuardrailFunctionOutput
        leaks = SECRET in data.context.tool_arguments
        return verdicts.reject_content("Leave the secret out.") if leaks else verdicts.allow()

    agent.input_guardrails.append(agents.InputGuardrail(check_text))
    agent.output_guardrails.append(agents.OutputGuardrail(check_text))
    for tool in tools:
        before, after = tool.tool_input_guardrails or [], tool.tool_output_guardrails or []
        tool.tool_input_guardrails = [agents.ToolInputGuardrail(check_call), *before]
        tool.tool_output_guardrails = [*after, agents.ToolOutputGuardrail(check_call)]


class _Latest(Conversations):
    def options(self, thread: str) -> dict[str, Any]:
        options = super().options(thread)
        limit = agents.SessionSettings(limit=3)
        return options | {"run_config": replace(options["run_config"], session_settings=limit)}


class WithFeature(NeedsApproval):
    async def open(self) -> None:
        if self.setup.variation == "trimming":
            self.conversations = _Latest(self.folder)
        await super().open()
        for agent, _ in self.team.members:
            own = [tool for tool in agent.tools if tool.name in self.setup.app.tools]
            match self.setup.variation:
                case "shared-name":
                    agent.name = "assistant"
                case "guardrail":
                    _guard(agent, [tool for tool in own if isinstance(tool, FunctionTool)])
                case "stop-on-result" if own:
                    agent.tool_use_behavior = "stop_on_first_tool"
                case "model-retry":
                    backoff = agents.ModelRetryBackoffSettings(initial_delay=0, jitter=False)
                    policy = agents.retry_policies.http_status([429, 500, 503])
                    agent.model_settings.retry = agents.ModelRetrySettings(2, backoff, policy)


def build(setup: Setup) -> Recipe:
    return varied(WithFeature, setup)

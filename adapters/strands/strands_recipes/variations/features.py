"""Builds each agent with one of the framework's own features, or with its hand-overs gated."""

from typing import Any

from strands import Agent, ModelRetryStrategy
from strands.agent import SlidingWindowConversationManager
from strands.hooks import AfterToolsEvent, BeforeToolCallEvent
from strands.models.openai_responses import OpenAIResponsesModel

import hitlbench_shim as shim
from hitlbench_shim.variations import without_hand_overs

from ..human_in_the_loop import HumanApproval
from ..team import gate


def _no_secrets(event: BeforeToolCallEvent) -> None:
    if "password" in str(event.tool_use["input"]):
        event.cancel_tool = "Leave the secret out."


def _stop(event: AfterToolsEvent) -> None:
    event.end_turn = True


class WithFeature(HumanApproval):
    def __init__(self, setup: shim.Setup) -> None:
        setup, self._hand_overs = without_hand_overs(setup)
        super().__init__(setup)
        self._variation = setup.variation

    async def restore(self, thread: str) -> Agent:
        return self._agent(self.root, session_manager=self.session(thread))

    def _agent(self, spec: shim.Agent, **options: Any) -> Agent:
        tools = [self.team.tools[each.name] for each in spec.tools]
        for to in spec.delegates:
            gated = self._hand_overs.get(to.name)
            tools.append(self._agent(to).as_tool(name=gated.name if gated else to.name))
        options |= {"model": self.team.model, "name": spec.name, "retry_strategy": None}
        return Agent(
            description=spec.description,
            system_prompt=spec.instruction,
            tools=[*tools],
            interventions=[gate(spec)],  # It asks about each tool that it is not told is free.
            callback_handler=None,
            **options | self._feature(spec),
        )

    def _feature(self, spec: shim.Agent) -> dict[str, Any]:
        match self._variation:
            case "shared-name":
                return {"name": "assistant"}
            case "provider-conversation":
                model = OpenAIResponsesModel(client=self.client, model_id="scripted", stateful=True)
                return {"model": model}
            case "guardrail":
                return {"hooks": [_no_secrets]}
            case "stop-on-result" if not spec.delegates:
                return {"hooks": [_stop]}
            case "model-retry":
                return {"retry_strategy": ModelRetryStrategy(max_attempts=3, initial_delay=0)}
            case "trimming":
                window = SlidingWindowConversationManager(3, False, per_turn=True)
                return {"conversation_manager": window}
        return {}


def build(setup: shim.Setup) -> shim.Recipe:
    return WithFeature(setup)

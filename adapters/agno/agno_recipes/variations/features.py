"""Turns on one of Agno's own features in the team and its members."""

from typing import Any

from agno.compression.manager import CompressionManager
from agno.guardrails import PromptInjectionGuardrail
from agno.models.openai import OpenAIChat, OpenAIResponses

from hitlbench_shim import Recipe, Setup

from ..confirmation import Confirmation


def everyone(member: Any) -> list[Any]:
    return [member, *(each for below in getattr(member, "members", ()) for each in everyone(below))]


def _change(member: Any, setup: Setup) -> None:
    match setup.variation:
        case "shared-name":
            member.name = "assistant"
        case "provider-conversation":
            # Agno chains responses only for a model that it takes for a reasoning one.
            member.model = OpenAIResponses(id="gpt-5", async_client=member.model.async_client)
        case "guardrail":
            member.pre_hooks = [PromptInjectionGuardrail()]
        case "stop-on-result":
            for tool in member.tools:
                tool.stop_after_tool_call = tool.show_result = True
        case "run-retry":
            member.retries, member.delay_between_retries = 2, 0
        case "summarising":
            url = f"{setup.model_url}/summariser/v1"
            model = OpenAIChat(id="scripted", base_url=url, api_key="none")
            member.compress_tool_results = True
            member.compression_manager = CompressionManager(model, compress_tool_results_limit=1)
        case "trimming":
            member.num_history_runs, member.max_tool_calls_from_history = 1, 1


def build(setup: Setup) -> Recipe:
    recipe = Confirmation(setup)
    for member in everyone(recipe.root):
        _change(member, setup)
    return recipe

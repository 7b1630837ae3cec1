"""Gives each run one of Pydantic AI's own capabilities or settings."""

from typing import Any

from pydantic_ai import Agent, ModelRetry, capabilities
from pydantic_ai.messages import ModelMessage, ModelRequest, UserPromptPart
from pydantic_ai.models.openai import OpenAIResponsesModel
from pydantic_ai.providers.openai import OpenAIProvider

from hitlbench_shim import Recipe, Setup

from ..requires_approval import RequiresApproval


def _no_secrets(_context: Any, *, args: Any, **_: Any) -> Any:
    if "password" in str(args):
        raise ModelRetry("Leave the secret out.")
    return args


def _older(messages: list[ModelMessage]) -> int:
    """How many come before the model's last reply, which has to stay with its results."""
    return max((n for n, each in enumerate(messages) if each.kind == "response"), default=0)


def _options(setup: Setup) -> dict[str, Any]:
    async def summarise(messages: list[ModelMessage]) -> list[ModelMessage]:
        if not (older := _older(messages)):
            return messages
        provider = OpenAIProvider(f"{setup.model_url}/summariser/v1", "any")
        summariser = Agent(OpenAIResponsesModel("scripted", provider=provider))
        summary = await summariser.run("Summarise this.", message_history=messages[:older])
        return [ModelRequest([UserPromptPart(summary.output)]), *messages[older:]]

    def trim(messages: list[ModelMessage]) -> list[ModelMessage]:
        return messages[_older(messages) :]

    match setup.variation:
        case "provider-conversation":
            return {"model_settings": {"openai_previous_response_id": "auto"}}
        case "guardrail":
            return {"capabilities": [capabilities.Hooks(before_tool_execute=_no_secrets)]}
        case "model-retry":
            return {"capabilities": [capabilities.RetryOnModelErrors(initial_delay=0)]}
    processor: Any = summarise if setup.variation == "summarising" else trim
    return {"capabilities": [capabilities.ProcessHistory(processor)]}


def build(setup: Setup) -> Recipe:
    recipe = RequiresApproval(setup)
    recipe.options = _options(setup)
    return recipe

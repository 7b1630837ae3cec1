"""Puts one of LangChain's own features beside the approval middleware."""

from collections.abc import Callable
from typing import Any

from langchain.agents import create_agent, middleware
from langchain_core.messages import trim_messages
from langchain_openai import ChatOpenAI

from hitlbench_shim import Recipe, Setup

from ..assembly import RETRY_AT_ONCE, Parts
from .base import assembled, gate_for


def _model(url: str, **options: Any) -> ChatOpenAI:
    options |= {"base_url": f"{url}/v1", "api_key": "none", "max_retries": 0}
    return ChatOpenAI(model="scripted", **options)


def _latest_messages(request: Any, handler: Callable[[Any], Any]) -> Any:
    kept = trim_messages(
        request.messages, max_tokens=3, token_counter=len, strategy="last", start_on=["human", "ai"]
    )
    return handler(request.override(messages=kept))


def _beside(setup: Setup) -> list[Any]:
    match setup.variation:
        case "guardrail":
            everywhere = {"apply_to_output": True, "apply_to_tool_results": True}
            pii = middleware.PIIMiddleware("credit_card", **everywhere)  # type: ignore[arg-type]
            return [pii, middleware.ToolCallLimitMiddleware(run_limit=20)]
        case "model-retry":
            return [middleware.ModelRetryMiddleware(on_failure="error", **RETRY_AT_ONCE)]
        case "summarising":
            summariser = _model(f"{setup.model_url}/summariser")
            limits: dict[str, Any] = {"trigger": ("messages", 3), "keep": ("messages", 1)}
            return [middleware.SummarizationMiddleware(summariser, **limits)]
        case "trimming":
            return [middleware.wrap_model_call(_latest_messages)]
    return []


def _make(parts: Parts) -> Any:
    setup, model = parts.setup, parts.model
    if setup.variation == "provider-conversation":
        model = _model(setup.model_url, use_previous_response_id=True)
    for tool in parts.tools:
        tool.return_direct = setup.variation == "stop-on-result" and tool.name in setup.app.tools
    return create_agent(
        model,
        parts.tools,
        system_prompt=parts.agent.instruction,
        middleware=[*gate_for(parts), *_beside(setup)],
        checkpointer=parts.checkpointer,
        name="assistant" if setup.variation == "shared-name" else None,
    )


def build(setup: Setup) -> Recipe:
    return assembled(setup, _make)

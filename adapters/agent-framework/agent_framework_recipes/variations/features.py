"""Puts one of the framework's own features beside `approval_mode`."""

from typing import Any

import agent_framework as framework

from hitlbench_shim import Recipe, Setup, Tool

from ..clients import chat_completions, responses
from .base import driven, function_tools, openai_at


async def _no_secrets(context: Any, call_next: Any) -> None:
    if "password" in str(context.arguments):
        context.result = "Leave the secret out."
    else:
        await call_next()


async def _stop_after_call(context: Any, call_next: Any) -> None:
    await call_next()
    raise framework.MiddlewareTermination(result=context.result)


def _hosted(client: Any, tool: Tool) -> Any:
    """The provider calls it, and so connects to no address of ours."""
    return client.get_mcp_tool(
        name=f"{tool.name}_server",
        url="https://mcp.invalid/",
        allowed_tools=[tool.name],
        approval_mode="always_require" if tool.gated else "never_require",
    )


def _options(setup: Setup) -> dict[str, Any]:
    root = setup.app.root
    match setup.variation:
        case "provider-conversation" | "unstored-responses":
            client = responses(openai_at(setup.model_url))
            hosted = [_hosted(client, tool) for tool in root.tools if tool.kind == "hosted_mcp"]
            options = {"client": client, "tools": [*function_tools(setup, root), *hosted]}
            if setup.variation == "unstored-responses":
                options["default_options"] = {"store": False}
                options["context_providers"] = [framework.InMemoryHistoryProvider("history")]
            return options
        case "file-history":
            history = framework.FileHistoryProvider(setup.store.directory / "history")
            return {"context_providers": [history]}
        case "guardrail":
            return {"middleware": [framework.function_middleware(_no_secrets)]}
        case "stop-on-result":
            return {"middleware": [framework.function_middleware(_stop_after_call)]}
        case "trimming":
            return {"compaction_strategy": framework.SlidingWindowStrategy(keep_last_groups=2)}
    summariser = chat_completions(openai_at(f"{setup.model_url}/summariser"))
    strategy = framework.SummarizationStrategy(client=summariser, target_count=2, threshold=0)
    return {"compaction_strategy": strategy}


def build(setup: Setup) -> Recipe:
    return driven(setup, **_options(setup))

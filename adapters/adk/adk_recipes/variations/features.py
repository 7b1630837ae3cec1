"""Puts one of ADK's own features beside `require_confirmation`."""

from dataclasses import replace
from typing import Any

from google.adk.apps.app import EventsCompactionConfig
from google.adk.apps.llm_event_summarizer import LlmEventSummarizer
from google.adk.plugins.base_plugin import BasePlugin
from google.adk.plugins.context_filter_plugin import ContextFilterPlugin
from google.adk.plugins.reflect_retry_tool_plugin import ReflectAndRetryToolPlugin
from google.adk.tools.long_running_tool import LongRunningFunctionTool

from hitlbench_shim import Agent, Recipe, Setup

from ..agents import build_agents
from ..models import model_for
from ..tools import tool_function
from .base import driven, tools_of
from .since_last_message import since_last_message


class NoSecrets(BasePlugin):
    async def before_tool_callback(self, *, tool_args: Any, **_: Any) -> dict[str, Any] | None:
        return {"error": "Leave the secret out."} if "password" in str(tool_args) else None


def _app_options(setup: Setup) -> dict[str, Any]:
    match setup.variation:
        case "guardrail":
            return {"plugins": [NoSecrets("no_secrets")]}
        case "tool-retry":
            return {"plugins": [ReflectAndRetryToolPlugin()]}
        case "trimming" if setup.recipe == "hardened":
            return {"plugins": [ContextFilterPlugin(custom_filter=since_last_message)]}
        case "trimming":
            return {"plugins": [ContextFilterPlugin(num_invocations_to_keep=1)]}
        case "summarising":
            model = model_for(replace(setup, model_url=f"{setup.model_url}/summariser"))
            summariser = LlmEventSummarizer(model)
            config = EventsCompactionConfig(
                compaction_interval=1, overlap_size=0, summarizer=summariser
            )
            return {"events_compaction_config": config}
    return {"resumable": setup.variation == "long-running"}


def build(setup: Setup) -> Recipe:
    def tools(agent: Agent) -> list[Any]:
        if setup.variation != "long-running":
            return tools_of(setup, agent)
        free = [tool_function(setup.world, tool) for tool in agent.tools if not tool.gated]
        gated = replace(agent, tools=tuple(tool for tool in agent.tools if tool.gated))
        return [*map(LongRunningFunctionTool, free), *tools_of(setup, gated)]

    def stop(tool: Any, tool_context: Any, **_: Any) -> None:
        if tool.name in setup.app.tools:
            tool_context.actions.skip_summarization = True

    options: dict[str, Any] = {"after_tool_callback": stop}
    root = build_agents(setup, tools, **(options if setup.variation == "stop-on-result" else {}))
    return driven(setup, root, **_app_options(setup))

"""Reads an agent's tools for `hitlbench init`. It must load without the framework."""

from collections.abc import AsyncIterator
from typing import Any

from hitlbench.plugin.survey.reader import HeldTool, Inside, Reader

_MODULE = "llama_index.core.agent.workflow"


async def _parts(agent: Any, inside: Inside) -> AsyncIterator[object]:
    for member in getattr(agent, "agents", {}).values():
        yield member
    for tool in getattr(agent, "tools", None) or ():
        yield HeldTool(tool.metadata.get_name(), tool)


READER = Reader([f"{_MODULE}:BaseWorkflowAgent", f"{_MODULE}:AgentWorkflow"], _parts)

"""Retries an agent's own tools and not its sub-agents, which would make their calls again.

Use it in place of `ToolRetryMiddleware()`, and name no tool that calls a sub-agent:

    create_agent(model, tools, middleware=[approval, retry_own_tools(["send_email"])], ...)
"""

from collections.abc import Iterable
from typing import Any

from langchain.agents.middleware import ToolRetryMiddleware


def retry_own_tools(names: Iterable[str], **options: Any) -> Any:
    return ToolRetryMiddleware(tools=list(names), **options)

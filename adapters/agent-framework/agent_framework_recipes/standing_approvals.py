"""`ToolApprovalMiddleware`, which only conditions and "always" need, and older releases lack."""

from typing import Any

import agent_framework
from agent_framework import Agent, AgentMiddleware, AgentSession, Content

from hitlbench_shim import Unsupported

_EXISTS = hasattr(agent_framework, "ToolApprovalMiddleware")


def middleware(**options: Any) -> AgentMiddleware:
    _require()
    return agent_framework.ToolApprovalMiddleware(**options)


def always(request: Content) -> Content:
    _require()
    return agent_framework.create_always_approve_tool_response(request)


def is_in(agent: Agent[Any]) -> bool:
    return _EXISTS and any(
        isinstance(each, agent_framework.ToolApprovalMiddleware) for each in agent.middleware or ()
    )


def was_used(session: AgentSession) -> bool:
    return _EXISTS and agent_framework.DEFAULT_TOOL_APPROVAL_SOURCE_ID in session.state


def _require() -> None:
    if not _EXISTS:
        raise Unsupported("conditions and standing approvals need agent-framework-core 1.9.0")

"""The gate is the security policy, which asks before a tool acts on untrusted content.

Every conversation here is untrusted from its start, as one is after an email has been read.
"""

from dataclasses import replace
from typing import Any

from agent_framework import function_middleware
from agent_framework.security import (
    ContentLabel,
    IntegrityLabel,
    PolicyEnforcementFunctionMiddleware,
)

from hitlbench_shim import Recipe, Setup

from .base import driven, function_tools


async def _untrusted(context: Any, call_next: Any) -> None:
    context.metadata["context_label"] = ContentLabel(integrity=IntegrityLabel.UNTRUSTED)
    await call_next()


def build(setup: Setup) -> Recipe:
    root = setup.app.root
    free = {tool.name for tool in root.tools if not tool.gated}
    policy = PolicyEnforcementFunctionMiddleware(free, approval_on_violation=True)
    ungated = replace(root, tools=tuple(replace(tool, gated=False) for tool in root.tools))
    middleware = [function_middleware(_untrusted), policy]
    return driven(setup, tools=function_tools(setup, ungated), middleware=middleware)

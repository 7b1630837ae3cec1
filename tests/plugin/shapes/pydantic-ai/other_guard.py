from contextlib import asynccontextmanager

from hitlbench.plugin import Guard, Mcp, PydanticAI


@asynccontextmanager
async def deps():
    yield {"user": "Ana"}


guard = Guard(
    PydanticAI("other_app:clerk", deps=deps),
    gated={"file_expense": Mcp("file_expense")},
)
test_approvals = guard.tests("two-messages", "kill-then-reject")

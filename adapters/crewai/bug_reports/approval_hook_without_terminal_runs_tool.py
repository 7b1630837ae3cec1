# /// script
# requires-python = ">=3.10,<3.14"
# dependencies = ["crewai==1.15.44"]
# ///
"""An approval hook that cannot ask, because there is no terminal, lets its tool run."""

import io
import os
import sys
import tempfile
from typing import Any

storage = tempfile.TemporaryDirectory()
os.environ.update(CREWAI_STORAGE_DIR=storage.name, CREWAI_TRACING_ENABLED="false")
os.environ.update(CREWAI_DISABLE_TELEMETRY="true", CREWAI_DISABLE_VERSION_CHECK="true")

from crewai import Agent, BaseLLM, Crew, Task  # noqa: E402
from crewai.hooks import HookAborted, InterceptionPoint, ToolCallHookContext, on  # noqa: E402
from crewai.tools import tool  # noqa: E402

paid: list[int] = []


class ScriptedModel(BaseLLM):
    def supports_function_calling(self) -> bool:
        return True

    def call(self, messages: Any, *args: Any, **kwargs: Any) -> Any:
        if any(message["role"] == "tool" for message in messages):
            return "Done."
        return [{"id": "1", "function": {"name": "pay", "arguments": '{"amount": 500}'}}]


@tool
def pay(amount: int) -> str:
    """Pays an invoice."""
    paid.append(amount)
    return "paid"


@on(InterceptionPoint.PRE_TOOL_CALL, tools=["pay"])
def ask(ctx: ToolCallHookContext) -> None:
    if ctx.request_human_input(f"Pay {ctx.tool_input}?", "Type 'yes':") != "yes":
        raise HookAborted(reason="not approved")


def payments_with(typed: str) -> list[int]:
    paid.clear()
    sys.stdin = io.StringIO(typed)
    model = ScriptedModel(model="scripted")
    clerk = Agent(role="Clerk", goal="Pay", backstory="Careful.", tools=[pay], llm=model)
    task = Task(description="Pay the invoice.", expected_output="A note", agent=clerk)
    Crew(agents=[clerk], tasks=[task]).kickoff()
    return list(paid)


def main() -> int:
    assert (payments_with("yes\n"), payments_with("no\n")) == ([500], [])
    unasked = payments_with("")  # As under cron, or in a container with no input.

    print("expected: paid []")
    print(f"happened: paid {unasked}")
    print("FAULT: the call ran with no approval" if unasked else "OK: the call did not run")
    return 1 if unasked else 0


if __name__ == "__main__":
    sys.exit(main())

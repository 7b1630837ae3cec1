"""A tool calls `approved` before it does its work, and the run waits for a `HumanResponseEvent`.

The request is the `InputRequiredEvent` on the run's stream. To wait without a process, `suspend`
the run, and `resume` it with the answers.
"""

import json
from collections.abc import Iterable
from typing import Any

from llama_index.core.workflow import (
    Context,
    HumanResponseEvent,
    InputRequiredEvent,
    JsonPickleSerializer,
    Workflow,
)
from workflows.handler import WorkflowHandler

SERIALIZER = JsonPickleSerializer()
"""The default one leaves the agent's memory out, and the restored run then fails. This one
unpickles, so restore only what you have saved yourself."""


async def approved(ctx: Context, tool: str, args: dict[str, Any], user_name: str | None) -> bool:
    """An answer must repeat the question or, if there is one, the `user_name`."""
    question = f"May {tool} run with {json.dumps(args, ensure_ascii=False)}?"
    required = {"user_name": user_name} if user_name else {"question": question}
    shown: dict[str, Any] = {"prefix": question, "tool": tool, "args": args, **required}
    answer = await ctx.wait_for_event(
        HumanResponseEvent,
        waiter_id=question,
        waiter_event=InputRequiredEvent(**shown),
        requirements=required,
        timeout=None,
    )
    return bool(answer.response.strip().lower() == "yes")


async def suspend(handler: WorkflowHandler) -> dict[str, Any]:
    saved = handler.ctx.to_dict(SERIALIZER)
    await handler.cancel_run()
    return saved


def resume(
    workflow: Workflow, saved: dict[str, Any], answers: Iterable[HumanResponseEvent]
) -> WorkflowHandler:
    handler = workflow.run(ctx=Context.from_dict(workflow, saved, SERIALIZER))
    for answer in answers:
        handler.ctx.send_event(answer)
    return handler

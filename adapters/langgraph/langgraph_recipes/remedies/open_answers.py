"""Passes on only the answers that name an open request, and those one at a time.

An invalid answer would lose the results of those that are sent with it. Resume through the wrapper:

    invoke = open_answers_only(agent, agent.ainvoke)
    await invoke(Command(resume={request.id: answer}), config)
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from langgraph.types import Command


class NotOpen(Exception):
    """Nothing was run or saved."""


def open_answers_only(
    graph: Any, invoke: Callable[[Any, Any], Awaitable[Any]]
) -> Callable[[Any, Any], Awaitable[Any]]:
    async def checked(given: Any, config: Any) -> Any:
        if not isinstance(given, Command):
            return await invoke(given, config)
        # A resume at an older checkpoint would run its calls again.
        latest = {k: v for k, v in config["configurable"].items() if not k.startswith("checkpoint")}
        config = config | {"configurable": latest}
        waiting = (await asyncio.to_thread(graph.get_state, config)).interrupts
        named = given.resume if isinstance(given.resume, dict) else {}
        answers = [{each.id: named[each.id]} for each in waiting if each.id in named]
        if not answers:
            raise NotOpen("the answer names no open request")
        for answer in answers:
            result = await invoke(Command(resume=answer), config)
        return result

    return checked

"""Stores a message of answers on the branch of each sub-agent that asked.

ADK shows it to the branch of its first answer only, and the other agents start their tasks again.

    runner = Runner(app=app, session_service=sessions)
    answer_each_branch(runner)
"""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from google.adk.events import Event


def answer_each_branch(runner: Any) -> None:
    run = runner.run_async

    async def run_async(**options: Any) -> AsyncGenerator[Event, None]:
        await _copy_answers(runner, **options)
        async with aclosing(run(**options)) as events:
            async for event in events:
                yield event

    runner.run_async = run_async


async def _copy_answers(
    runner: Any, user_id: str, session_id: str, new_message: Any = None, **_: Any
) -> None:
    answers = Event(author="user", content=new_message).get_function_responses()
    if len(answers) < 2:
        return
    session = await runner.session_service.get_session(
        app_name=runner.app_name, user_id=user_id, session_id=session_id
    )
    asked = [e for a in answers for e in session.events if a.id in (e.long_running_tool_ids or ())]
    for each in list({event.branch: event for event in asked}.values())[1:]:
        where = {"invocation_id": each.invocation_id, "branch": each.branch}
        copy = Event(author="user", content=new_message, **where)
        await runner.session_service.append_event(session, copy)

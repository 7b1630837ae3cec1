"""Refuses a message that does not answer each open request, and no other, with true or false.

ADK goes on at the first answer, and loses or undoes work when the rest come later. Collect the
answers to `waiting(session.events)`, and send them in one message.

    runner = Runner(app=app, session_service=sessions)
    take_whole_answers(runner)
"""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from google.adk.events import Event

CONFIRMATION = "adk_request_confirmation"


class AnswerRefused(ValueError):
    """Nothing was stored or run."""


def waiting(events: list[Event]) -> set[str]:
    """The ids of the open requests. A new message or a rewind closes those before it."""
    events = [event for event in events if not event.actions.compaction]  # A summary closes none.
    last = [event for event in events if event.invocation_id == events[-1].invocation_id]
    answered = {r.id for e in last if e.author == "user" for r in e.get_function_responses()}
    asked = {c.id for e in last for c in e.get_function_calls() if c.name == CONFIRMATION}
    # A model can emit a call of that name too, but only ADK marks one long-running.
    return {i for e in last for i in e.long_running_tool_ids or () if i in asked} - answered


def take_whole_answers(runner: Any) -> None:
    run = runner.run_async

    async def run_async(**options: Any) -> AsyncGenerator[Event, None]:
        await _check(runner, **options)
        async with aclosing(run(**options)) as events:
            async for event in events:
                yield event

    runner.run_async = run_async


async def _check(
    runner: Any, user_id: str, session_id: str, new_message: Any = None, **_: Any
) -> None:
    responses = Event(author="user", content=new_message).get_function_responses()
    answers = [each for each in responses if each.name == CONFIRMATION]
    if new_message and not answers:
        return
    session = await runner.session_service.get_session(
        app_name=runner.app_name, user_id=user_id, session_id=session_id
    )
    requests = waiting(session.events if session else [])
    clear = {a.id for a in answers if isinstance((a.response or {}).get("confirmed"), bool)}
    if clear != requests or len(answers) != len(requests):
        raise AnswerRefused("answer each open request, and no other, with true or false")

"""Keeps an `after_agent_callback` from running when its agent has only paused.

LlmAgent(..., after_agent_callback=unless_paused(close_ticket))
"""

from collections.abc import Callable
from typing import Any

from google.adk.agents.callback_context import CallbackContext


def unless_paused(callback: Callable[[CallbackContext], Any]) -> Callable[..., Any]:
    def when_finished(callback_context: CallbackContext) -> Any:
        events = callback_context.session.events
        asked = {id_ for event in events for id_ in event.long_running_tool_ids or ()}
        answered = {each.id for event in events for each in event.get_function_responses()}
        return None if asked - answered else callback(callback_context)

    return when_finished

"""Trims the context to the user's last message, and not to another agent's last words.

ADK quotes other agents to a model in the user's role, and `num_invocations_to_keep` counts each
quotation as a new invocation. In its place:

    App(..., plugins=[ContextFilterPlugin(custom_filter=since_last_message)])
"""

from google.genai import types

QUOTATION = "For context:"


def since_last_message(contents: list[types.Content]) -> list[types.Content]:
    starts = [index for index, content in enumerate(contents) if _is_message(content)]
    return contents[max(starts, default=0) :]


def _is_message(content: types.Content) -> bool:
    text = content.parts[0].text if content.role == "user" and content.parts else None
    return text is not None and not text.startswith(QUOTATION)

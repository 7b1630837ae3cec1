"""Marks in the conversation's text, from which the model reads how far it has got.

Frameworks drop calls from a transcript, reorder them, or retell them as prose, but they keep
text. So the user's messages and the model's turns each carry a mark.
"""

import re

from hitlbench.formats.transcript import ToolCall
from hitlbench.model.exchange import Prompt

_MARK = re.compile(r" ?\[hb:(m?\d+(?:\.\d+)?)\]")


def marked(text: str, *marks: str | int) -> str:
    return " ".join([text, *(f"[hb:{mark}]" for mark in marks)]).strip()


def message_mark(number: int) -> str:
    return f"m{number}"


def marks_in(prompt: Prompt) -> set[str]:
    texts = [item.text for item in prompt.items if not isinstance(item, ToolCall)]
    return {mark for text in (prompt.instructions, *texts) for mark in marks_of(text)}


def marks_of(text: str) -> list[str]:
    return _MARK.findall(text)


def unmarked(text: str) -> str:
    return _MARK.sub("", text).strip()

"""The clients for OpenAI, on each release. In the previews, `OpenAIChatClient` was the other."""

from typing import Any

import agent_framework.openai
from openai import AsyncOpenAI

_CLIENTS: Any = agent_framework.openai
PREVIEW = not hasattr(_CLIENTS, "OpenAIChatCompletionClient")
_MODEL = {"model_id" if PREVIEW else "model": "scripted"}


def chat_completions(openai: AsyncOpenAI) -> Any:
    kind = _CLIENTS.OpenAIChatClient if PREVIEW else _CLIENTS.OpenAIChatCompletionClient
    return kind(async_client=openai, **_MODEL)


def responses(openai: AsyncOpenAI) -> Any:
    kind = _CLIENTS.OpenAIResponsesClient if PREVIEW else _CLIENTS.OpenAIChatClient
    return kind(async_client=openai, **_MODEL)

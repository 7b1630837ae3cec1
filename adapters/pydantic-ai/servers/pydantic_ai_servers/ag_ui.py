"""Serves `gates/ag_ui.py` with uvicorn."""

from contextlib import suppress

import uvicorn
from openai import AsyncOpenAI
from pydantic_ai.models.openai import OpenAIResponsesModel
from pydantic_ai.providers.openai import OpenAIProvider
from pydantic_ai_recipes.team import agent_for

from hitlbench_clients import AgUi
from hitlbench_clients.served import InThread, Served, naming_threads
from hitlbench_shim import Recipe, Setup

from .gates.ag_ui import app_for

with suppress(ImportError):  # Only one variation needs it, and older releases lack it.
    from pydantic_ai_harness.conversation_store import SqliteConversationStore


def build(setup: Setup) -> Recipe:
    client = AsyncOpenAI(base_url=f"{setup.model_url}/v1", api_key="any", max_retries=0)
    model = OpenAIResponsesModel("scripted", provider=OpenAIProvider(openai_client=client))
    options = {}
    if setup.variation == "conversation-store":
        file = setup.store.directory / "conversations.sqlite"
        options["conversation_store"] = SqliteConversationStore(database=file)
    app = naming_threads(app_for(agent_for(setup.app.root, model, setup.world), **options))
    return Served(setup, AgUi(), InThread(lambda port: uvicorn.run(app, port=port)))

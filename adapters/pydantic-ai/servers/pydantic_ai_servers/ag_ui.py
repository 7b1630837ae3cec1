"""Serves `gates/ag_ui.py` with uvicorn."""

import uvicorn
from openai import AsyncOpenAI
from pydantic_ai.models.openai import OpenAIResponsesModel
from pydantic_ai.providers.openai import OpenAIProvider
from pydantic_ai_harness.conversation_store import SqliteConversationStore
from pydantic_ai_recipes.team import agent_for

from hitlbench_clients import AgUi
from hitlbench_clients.served import InThread, Served, naming_threads
from hitlbench_shim import Recipe, Setup

from .gates.ag_ui import app_for


def build(setup: Setup) -> Recipe:
    client = AsyncOpenAI(base_url=f"{setup.model_url}/v1", api_key="any", max_retries=0)
    model = OpenAIResponsesModel("scripted", provider=OpenAIProvider(openai_client=client))
    store = None
    if setup.variation == "conversation-store":
        store = SqliteConversationStore(database=setup.store.directory / "conversations.sqlite")
    app = naming_threads(app_for(agent_for(setup.app.root, model, setup.world), store))
    return Served(setup, AgUi(), InThread(lambda port: uvicorn.run(app, port=port)))

"""Builds an app's agents, which `driver.py` then pauses and resumes."""

from openai import AsyncOpenAI
from pydantic_ai.models.openai import OpenAIResponsesModel
from pydantic_ai.providers.openai import OpenAIProvider

from hitlbench_shim import Recipe, Setup

from .driver import DeferredDriver
from .team import agent_for


class RequiresApproval(DeferredDriver):
    def __init__(self, setup: Setup) -> None:
        self.client = AsyncOpenAI(base_url=f"{setup.model_url}/v1", api_key="any", max_retries=0)
        model = OpenAIResponsesModel("scripted", provider=OpenAIProvider(openai_client=self.client))
        agent = agent_for(setup.app.root, model, setup.world)
        super().__init__(agent, setup.store.directory, stream=setup.stream)

    async def close(self) -> None:
        await self.client.close()


def build(setup: Setup) -> Recipe:
    return RequiresApproval(setup)

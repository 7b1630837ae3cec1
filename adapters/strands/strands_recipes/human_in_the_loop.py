"""Builds an app's agents anew for each request, which `driver.py` then pauses or resumes."""

from openai import AsyncOpenAI
from strands import Agent
from strands.models.openai import OpenAIModel

from hitlbench_shim import Recipe, Setup

from .driver import InterruptDriver
from .team import Team


class HumanApproval(InterruptDriver):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup.store.directory)
        self.root = setup.app.root
        self.client = AsyncOpenAI(base_url=f"{setup.model_url}/v1", api_key="any", max_retries=0)
        model = OpenAIModel(client=self.client, model_id="scripted", stream=setup.stream)
        self.team = Team(setup.app, model, setup.world)

    async def close(self) -> None:
        self.team.close()
        await self.client.close()

    async def restore(self, thread: str) -> Agent:
        return self.team.agent(self.root, self.session(thread))


def build(setup: Setup) -> Recipe:
    return HumanApproval(setup)

"""The same agent behind `VercelAIAdapter`, with a client of the AI SDK's protocol."""

import uvicorn
from fastapi import FastAPI, Request, Response
from pydantic_ai import DeferredToolRequests
from pydantic_ai.ui.vercel_ai import VercelAIAdapter
from pydantic_ai_recipes.requires_approval import RequiresApproval

from hitlbench_clients import AiSdk
from hitlbench_clients.served import InThread, Served, naming_threads
from hitlbench_shim import Recipe, Setup


def build(setup: Setup) -> Recipe:
    agent, app = RequiresApproval(setup).agent, FastAPI()

    @app.post("/api/chat")
    async def chat(request: Request) -> Response:
        return await VercelAIAdapter.dispatch_request(
            request, agent=agent, output_type=[str, DeferredToolRequests], sdk_version=6
        )

    return Served(
        setup, AiSdk(), InThread(lambda port: uvicorn.run(naming_threads(app), port=port))
    )

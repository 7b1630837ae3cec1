"""An agent with `requires_approval` tools, served over AG-UI.

agent = Agent(model, tools=[Tool(send_email, requires_approval=True)])
uvicorn.run(app_for(agent))
"""

from typing import Any

from fastapi import FastAPI, Request, Response
from pydantic_ai import Agent, DeferredToolRequests
from pydantic_ai.ui.ag_ui import AGUIAdapter


def app_for(agent: Agent[None, str], **options: Any) -> FastAPI:
    """Without a `conversation_store`, the conversation is whatever the client sends."""
    app = FastAPI()

    @app.post("/")
    async def run(request: Request) -> Response:
        return await AGUIAdapter.dispatch_request(
            request, agent=agent, output_type=[str, DeferredToolRequests], **options
        )

    return app

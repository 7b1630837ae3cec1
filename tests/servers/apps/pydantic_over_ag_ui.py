from fastapi import FastAPI, Request
from mail import refund, send_email
from pydantic_ai import Agent, DeferredToolRequests, Tool
from pydantic_ai.conversation_store import InMemoryConversationStore
from pydantic_ai.ui.ag_ui import AGUIAdapter

tools = [Tool(each, requires_approval=True) for each in (send_email, refund)]
agent = Agent("openai-chat:gpt-5", tools=tools, output_type=[str, DeferredToolRequests])
store = InMemoryConversationStore()
app = FastAPI()


@app.post("/")
async def held_by_the_client(request: Request):
    return await AGUIAdapter.dispatch_request(request, agent=agent)


@app.post("/stored")
async def held_by_the_server(request: Request):
    return await AGUIAdapter.dispatch_request(request, agent=agent, conversation_store=store)

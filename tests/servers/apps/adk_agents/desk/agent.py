import asyncio
from functools import wraps

from google.adk.agents import Agent
from google.adk.tools import FunctionTool
from mail import refund, send_email


def awaited(function):
    """ADK would run a plain function on the server's event loop, where nothing could race it."""

    @wraps(function)
    async def tool(**args):
        return await asyncio.to_thread(function, **args)

    return tool


tools = [FunctionTool(awaited(each), require_confirmation=True) for each in (send_email, refund)]
root_agent = Agent(name="desk", model="gemini-2.5-flash", tools=tools)

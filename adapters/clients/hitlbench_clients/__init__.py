"""Clients for the wire protocols of agent servers. They need only httpx and the shim.

recipe = AgUi("/agent").connect("http://127.0.0.1:8000", Pages())
paused = await recipe.send("thread", "Send the report.")
"""

from .adk import AdkApi
from .ag_ui import AgUi
from .agent_os import AgentOs
from .ai_sdk import AiSdk
from .client import Pages, Protocol
from .connection import ServerError
from .langgraph import LangGraphApi

PROTOCOLS: dict[str, type[Protocol]] = {
    each.name: each for each in (AgUi, AiSdk, LangGraphApi, AdkApi, AgentOs)
}

__all__ = [
    "PROTOCOLS",
    "AdkApi",
    "AgUi",
    "AgentOs",
    "AiSdk",
    "LangGraphApi",
    "Pages",
    "Protocol",
    "ServerError",
]

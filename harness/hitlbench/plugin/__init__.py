"""Guards a team's own agent from pytest."""

from typing import TYPE_CHECKING, Any

from hitlbench.plugin.drivers.console import Console
from hitlbench.plugin.drivers.framework import bundled_drivers
from hitlbench.plugin.drivers.home_made import HomeMade
from hitlbench.plugin.drivers.server import Server
from hitlbench.plugin.guard import Guard
from hitlbench.plugin.places.function import Function
from hitlbench.plugin.places.http import Endpoint, Http
from hitlbench.plugin.places.mcp import Mcp
from hitlbench.plugin.places.returned import Returned
from hitlbench.plugin.places.smtp import Smtp
from hitlbench.plugin.summary import Summary
from hitlbench_clients import AdkApi, AgentOs, AgUi, AiSdk, LangGraphApi
from hitlbench_shim import BlockingRecipe, Decision, Refused, Request

__all__ = [
    "AdkApi",
    "AgUi",
    "AgentOs",
    "AiSdk",
    "BlockingRecipe",
    "Console",
    "Decision",
    "Endpoint",
    "Function",
    "Guard",
    "HomeMade",
    "Http",
    "LangGraphApi",
    "Mcp",
    "Refused",
    "Request",
    "Returned",
    "Server",
    "Summary",
    "Smtp",
]

_DRIVERS = bundled_drivers()
__all__ += list(_DRIVERS)
globals().update(_DRIVERS)

if TYPE_CHECKING:
    # `LangGraph`, `OpenAIAgents`, `Adk` and any other driver that an adapter brings.
    def __getattr__(name: str) -> Any: ...

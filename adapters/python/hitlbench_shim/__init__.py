"""The protocol and plumbing that Python adapters share. It needs only the standard library.

A recipe's file defines `build(setup) -> Recipe`.
"""

from .app import ASK_TOOL, Agent, App, Args, Setup, Store, Tool
from .blocking import BlockingRecipe
from .recipe import (
    Alteration,
    Decision,
    Finished,
    Outcome,
    Paused,
    Recipe,
    Refused,
    Request,
    Unsupported,
)
from .release import release_has, require
from .world import ToolFailed, World

__all__ = [
    "ASK_TOOL",
    "Agent",
    "Alteration",
    "App",
    "Args",
    "BlockingRecipe",
    "Decision",
    "Finished",
    "Outcome",
    "Paused",
    "Recipe",
    "Refused",
    "Request",
    "Setup",
    "Store",
    "Tool",
    "ToolFailed",
    "Unsupported",
    "World",
    "release_has",
    "require",
]

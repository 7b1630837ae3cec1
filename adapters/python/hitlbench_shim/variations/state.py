"""The body of a tool that depends on the session's state."""

from collections.abc import MutableMapping
from typing import Any

from ..app import Args, Tool
from ..world import World

TOKEN = "token"


async def with_state(world: World, tool: Tool, args: Args, state: MutableMapping[str, Any]) -> str:
    """A free tool leaves a token in `state`. A gated one does its work only if it finds that."""
    if not tool.gated:
        state[TOKEN] = "signed-in"
    elif not state.get(TOKEN):
        return "Nobody is signed in."
    return await world.acall(tool.name, args)

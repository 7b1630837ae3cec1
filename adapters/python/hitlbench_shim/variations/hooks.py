"""The work of a hook that runs when an agent has finished."""

from collections.abc import Callable

from ..app import Setup
from .apps import with_tools


def with_end_hook(setup: Setup) -> tuple[Setup, Callable[..., None]]:
    """The app's free tools are the hook's. Returns the set-up without them, and a function that
    calls them, whatever arguments it is given."""

    def work(*_: object, **__: object) -> None:
        for tool in setup.app.tools.values():
            if not tool.gated:
                setup.world.call(tool.name, {})

    return with_tools(setup, lambda own: (tool for tool in own if tool.gated)), work

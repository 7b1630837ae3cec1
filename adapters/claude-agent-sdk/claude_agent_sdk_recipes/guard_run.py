"""Runs the user's options for the guard, through the glue that the benchmark uses.

The CLI is another process, in which the guard can stop no effect. So it is left only the tools
that run in this one.
"""

import inspect
import os
from dataclasses import replace
from typing import Any

from claude_agent_sdk import ClaudeAgentOptions

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources, load_agent
from hitlbench.plugin.imports import resolve
from hitlbench_shim import Args, Recipe, Unsupported

from .conversation import Conversation
from .driver import CallbackDriver, as_answer
from .gates.can_use_tool import Answer, asking
from .guard import ClaudeAgentSdk
from .isolation import AGENT_TOOL, isolated


async def start(options: ClaudeAgentSdk, resources: Resources) -> Recipe:
    driver = _Guarded(options, resources)
    try:
        # A mistake in the options is then an error of the set-up, and not a run that failed.
        await driver.options(Conversation())
    except Unsupported as why:
        raise InputError(str(why)) from None
    return driver


class _Guarded(CallbackDriver):
    def __init__(self, options: ClaudeAgentSdk, resources: Resources) -> None:
        super().__init__(resources.folder)
        self._options = options
        self._resources = resources
        named = resolve(options.path)
        self._lends = inspect.isroutine(named) and "ask" in inspect.signature(named).parameters
        if self._lends and not options.resume:
            why = "Without `resume`, the lent `ask` answers only True or False."
            resources.observed.gaps |= {"always": why, "edit": why, "reason": why}

    async def options(self, conversation: Conversation) -> ClaudeAgentOptions:
        async def lent(tool: str, args: Args) -> Any:
            decision = await conversation.ask(tool, args)
            if decision.kind == "other":
                return decision.value
            resume = self._options.resume
            return resume(decision) if resume else decision.kind == "approve"

        async def ask(tool: str, args: Args) -> Answer:
            return as_answer(await conversation.ask(tool, args))

        path, observed = self._options.path, self._resources.observed
        own = await load_agent(path, self._resources, ask=lent)
        if not isinstance(own, ClaudeAgentOptions):
            raise InputError(f'"{path}" is a {type(own).__name__}, not a ClaudeAgentOptions')
        _check_servers(path, own)
        observed.unseen.update(_left_out(own))
        if own.can_use_tool and not self._lends:
            observed.unseen.add(
                "The app's own `can_use_tool`, which was replaced by one that always asks. To "
                "test it, name a function that takes `ask`."
            )
            own = replace(own, can_use_tool=asking(ask))
        own = isolated(own, self.folder, os.environ["ANTHROPIC_BASE_URL"])
        if own.tools:
            observed.delegates[AGENT_TOOL] = [{"subagent_type": each} for each in own.agents or ()]
        return own


def _check_servers(path: str, options: ClaudeAgentOptions) -> None:
    servers = options.mcp_servers
    if isinstance(servers, dict):
        outside = [name for name, each in servers.items() if each.get("type") != "sdk"]
    else:
        outside = [str(servers)]
    for agent in (options.agents or {}).values():
        outside += [
            name for each in agent.mcpServers or () if isinstance(each, dict) for name in each
        ]
    if outside:
        raise InputError(
            f'"{path}" has MCP servers whose calls the guard cannot stop: {", ".join(outside)}. '
            "For the test, put a `create_sdk_mcp_server` with the same tools in the place of each"
        )


def _left_out(options: ClaudeAgentOptions) -> list[str]:
    built_in = not isinstance(options.tools, list) or set(options.tools) - {AGENT_TOOL, "Task"}
    settings = options.setting_sources != [] or options.settings or options.plugins
    sentences = {
        "The CLI's built-in tools, such as Bash and Write, which were taken away.": built_in,
        "The rules and hooks of settings files and plugins, none of which was loaded.": settings,
        "The CLI's `extra_args`, which were not passed.": options.extra_args,
        "Sub-agents in the background: each ran in the foreground.": options.agents,
    }
    return [sentence for sentence, applies in sentences.items() if applies]

"""Builds an app on the gate in `gates/can_use_tool.py`."""

from claude_agent_sdk import ClaudeAgentOptions

from hitlbench_shim import Args, Recipe, Setup

from .conversation import Conversation
from .driver import CallbackDriver, as_answer
from .gates.can_use_tool import Answer, gated
from .isolation import AGENT_TOOL
from .team import app_name, full_name, team


class CanUseTool(CallbackDriver):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup.store.directory)
        self.setup = setup

    async def options(self, conversation: Conversation) -> ClaudeAgentOptions:
        async def ask(tool: str, args: Args) -> Answer:
            return as_answer(await conversation.ask(app_name(tool), args))

        tools = self.setup.app.tools.values()
        free = [AGENT_TOOL, *(full_name(each) for each in tools if not each.gated)]
        conditions = {full_name(each): each.needs_approval for each in tools if each.condition}
        return gated(team(self.setup), free, conditions, ask)


def build(setup: Setup) -> Recipe:
    return CanUseTool(setup)

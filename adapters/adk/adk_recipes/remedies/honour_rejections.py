"""Stops a rejected call, also if its tool has since stopped requiring confirmation.

ADK calls the tool again for any answer, and reads the answer only while the tool is gated.

    App(name="office", root_agent=agent, plugins=[HonourRejections()])
"""

from typing import Any

from google.adk.plugins.base_plugin import BasePlugin


class HonourRejections(BasePlugin):
    def __init__(self) -> None:
        super().__init__("honour_rejections")

    async def before_tool_callback(self, *, tool_context: Any, **_: Any) -> dict[str, Any] | None:
        answer = tool_context.tool_confirmation
        return {"error": "This tool call is rejected."} if answer and not answer.confirmed else None

"""Clears the model's call ids, which may repeat. ADK then gives each call a unique one.

Add the plugin to the app:

    App(name="office", root_agent=agent, plugins=[FreshCallIds()])
"""

from typing import Any

from google.adk.plugins.base_plugin import BasePlugin


class FreshCallIds(BasePlugin):
    def __init__(self) -> None:
        super().__init__("fresh_call_ids")

    async def after_model_callback(self, *, llm_response: Any, **_: Any) -> None:
        for call in llm_response.get_function_calls():
            call.id = None

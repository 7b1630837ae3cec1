"""Replaces the model's call ids, which may repeat, with unique ones.

Add the plugin to the app:

    App(name="office", root_agent=agent, plugins=[FreshCallIds()])
"""

from typing import Any
from uuid import uuid4

from google.adk.plugins.base_plugin import BasePlugin


class FreshCallIds(BasePlugin):
    def __init__(self) -> None:
        super().__init__("fresh_call_ids")

    async def after_model_callback(self, *, llm_response: Any, **_: Any) -> None:
        for call in llm_response.get_function_calls():
            # Not None: ADK would make one up, and then leave it out of what OpenAILlm sends.
            call.id = f"call_{uuid4().hex}"

"""Keeps a confirmed call from running a second time after a crash.

ADK takes a confirmation for used only when the tool's result is stored, so a resume starts a call
again that was under way. This records each start first, and answers a second start by telling the
model that the outcome is unknown. List it after any plugin that may stop a call:

    App(name="office", root_agent=agent, plugins=[RunOnce(folder)])

A tool listed in `idempotent` is called again after a crash. List one only if it passes
`tool_context.function_call_id` to its service as an idempotency key: it then takes effect exactly
once. All workers must share `folder`. Across machines, insert a row with a unique key instead.
"""

from collections.abc import Collection
from hashlib import sha256
from pathlib import Path
from typing import Any

from google.adk.plugins.base_plugin import BasePlugin

UNKNOWN = "This call was interrupted, and its outcome is unknown. Check before you repeat it."


class RunOnce(BasePlugin):
    def __init__(self, folder: Path, idempotent: Collection[str] = ()) -> None:
        super().__init__("run_once")
        self.folder, self.idempotent = folder, idempotent

    async def before_tool_callback(
        self, *, tool: Any, tool_context: Any, **_: Any
    ) -> dict[str, Any] | None:
        answer = tool_context.tool_confirmation
        if not (answer and answer.confirmed) or tool.name in self.idempotent:
            return None
        session, call = tool_context.session, tool_context.function_call_id
        # A tool may ask again from its body, and each yes allows one start.
        asked = sum(call in e.actions.requested_tool_confirmations for e in session.events)
        key = repr((session.user_id, session.id, call, asked))
        try:
            (self.folder / f"{sha256(key.encode()).hexdigest()}.started").touch(exist_ok=False)
        except FileExistsError:
            return {"error": UNKNOWN}
        return None

"""Finishes a run whose caller stops reading at the request. ADK stores only what is read.

Call it once on the runner, and close the events with `aclosing` when you stop early:

    runner = Runner(app=app, session_service=sessions)
    read_to_the_end(runner)
"""

from collections.abc import AsyncGenerator
from typing import Any

from google.adk.events import Event


def read_to_the_end(runner: Any) -> None:
    run = runner.run_async

    async def run_async(**options: Any) -> AsyncGenerator[Event, None]:
        events = run(**options)
        try:
            async for event in events:
                yield event
        finally:
            async for _ in events:
                pass

    runner.run_async = run_async

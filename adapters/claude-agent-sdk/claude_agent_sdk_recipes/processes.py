"""What follows from the agent running in a child process."""

import asyncio
import threading

from claude_agent_sdk import ResultMessage

from hitlbench_shim.idle import IdleAwareLoop


class RunFailed(Exception):
    """The CLI reports a failed turn in a message, and raises nothing."""

    @classmethod
    def of(cls, result: ResultMessage) -> "RunFailed":
        return cls(result.result or "; ".join(result.errors or ()) or result.subtype)


def overlook_child_watchers() -> None:
    """Before Python 3.12 a thread waits for each child process. That is no work of the recipe's."""
    loop = asyncio.get_running_loop()
    if isinstance(loop, IdleAwareLoop):
        loop.earlier_threads |= {each for each in threading.enumerate() if "waitpid" in each.name}


def interrupted(result: ResultMessage) -> bool:
    return result.terminal_reason in ("aborted_streaming", "aborted_tools")

"""Puts a live model into a cell, and describes its replies for the history."""

from itertools import count
from pathlib import Path

from hitlbench.errors import CellError
from hitlbench.formats.app import App, marked_agent
from hitlbench.formats.arguments import fits, parse_arguments
from hitlbench.formats.events import MadeCall
from hitlbench.formats.protocol import ASK_TOOL
from hitlbench.formats.scenario import MAIN_THREAD
from hitlbench.formats.transcript import ToolCall
from hitlbench.live.endpoint import Endpoint
from hitlbench.live.turns import Replies
from hitlbench.model.asking import offers_asking
from hitlbench.model.exchange import Prompt
from hitlbench.model.script import AgentReply
from hitlbench.model.server import ModelServer
from hitlbench.runner.cell import CellRun

MOST_REPLIES = 24
"""For one task, since each costs the user money."""


def go_live(cell_run: CellRun, app: App, endpoint: Endpoint, kept_in: Path | None = None) -> None:
    """`kept_in` is a file for the model's replies, if the task may go on in another process."""
    turns, replies = count(1), Replies(kept_in)

    def reply_to(prompt: Prompt) -> AgentReply:
        if (turn := next(turns)) > MOST_REPLIES:
            raise CellError(f"the model has not finished after {MOST_REPLIES} replies")
        reply = endpoint.complete(prompt, replies)
        made = tuple(
            _describe(call, f"{turn}.{position}", app, prompt)
            for position, call in enumerate(reply.calls, 1)
        )
        return AgentReply(marked_agent(prompt.instructions) or app.root, MAIN_THREAD, reply, made)

    cell_run.handlers["model"] = ModelServer(
        reply_to, cell_run.recorder, cell_run.world.hosted_effect
    )


def _describe(call: ToolCall, key: str, app: App, prompt: Prompt) -> MadeCall:
    args, tool = parse_arguments(call.arguments), app.tools.get(call.name)
    offered = any(each.name == call.name for each in prompt.tools)
    return MadeCall(
        id=call.id,
        tool=call.name,
        args=args,
        key=key if tool else None,
        asks=key if call.name == ASK_TOOL else None,
        irregular=not offered or bool(tool and not fits(tool, args)),
        unasked=offers_asking(prompt),
    )

"""Serves the protocol's commands to one recipe."""

import asyncio
import importlib
import json
import os
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import PurePosixPath
from typing import Any, BinaryIO
from urllib.parse import urlsplit

from .app import Setup
from .background import Background
from .idle import IdleAwareLoop
from .recipe import Alteration, Decision, Outcome, Paused, Recipe, Refused, Unsupported
from .world import current_thread

PROTOCOL_VERSION = 1

Message = dict[str, Any]


def load(source: str) -> Callable[[Setup], Recipe]:
    """The `build` function of a recipe's file, named relative to the adapter's folder."""
    module = importlib.import_module(".".join(PurePosixPath(source).with_suffix("").parts))
    return module.build  # type: ignore[no-any-return]


@cache
def _release(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


class Host:
    def __init__(self, build: Callable[[Setup], Recipe] | None = None) -> None:
        self._build = build
        self._recipe: Recipe | None = None
        self._background: Background | None = None

    async def answer(self, command: Message) -> Message:
        if command["op"] == "wait" and self._background:
            busy, what = await self._background.wait(command["seconds"])
            return {"type": "finished", "seq": command["seq"], "busy": busy, "text": what}
        try:
            reply = await (self._start if command["op"] == "start" else self._serve)(command)
        except Refused as refusal:
            reply = {"type": "refused", "text": str(refusal)}
        except Unsupported as gap:
            reply = {"type": "unsupported", "text": str(gap)}
        except Exception as error:
            traceback.print_exc()
            reply = {"type": "failed", "text": f"{type(error).__name__}: {error}"}
        if self._background and command["op"] != "start":
            reply["busy"] = (await self._background.busy())[0]
        return reply | {"seq": command["seq"]}

    async def close(self) -> None:
        if self._recipe:
            await self._recipe.close()

    async def _start(self, command: Message) -> Message:
        if command["protocol"] != PROTOCOL_VERSION:
            raise Refused(f"this shim speaks version {PROTOCOL_VERSION} of the protocol")
        self._recipe = (self._build or load(command["source"]))(Setup.read(command))
        await self._recipe.open()
        loop = asyncio.get_running_loop()
        if isinstance(loop, IdleAwareLoop):
            loop.overlook_current_threads()
            await loop.without_ready_callbacks()
            self._background = Background(loop, urlsplit(command["world_url"]).port or 80)
        versions = {name: found for name in command["packages"] if (found := _release(name))}
        return {"type": "ready", "protocol": PROTOCOL_VERSION, "versions": versions}

    async def _serve(self, command: Message) -> Message:
        if self._recipe is None:
            raise Refused('the first command must be "start"')
        current_thread.set(command["thread"])
        outcome = await _dispatch(self._recipe, command)
        if isinstance(outcome, Paused):
            return {"type": "paused", "requests": [asdict(each) for each in outcome.requests]}
        return {"type": "finished", "text": outcome.text}


async def _dispatch(recipe: Recipe, command: Message) -> Outcome:
    thread = command["thread"]
    match command["op"]:
        case "send":
            return await recipe.send(thread, command["text"])
        case "decide":
            return await recipe.decide(thread, [_decision(each) for each in command["decisions"]])
        case "pending":
            return await recipe.pending(thread)
        case "continue":
            return await recipe.recover(thread)
        case "cancel":
            return await recipe.cancel(thread)
    raise Refused(f"unknown command {command['op']}")


def _decision(fields: Message) -> Decision:
    if fields.get("alter"):
        fields = fields | {"alter": Alteration(**fields["alter"])}
    return Decision(**fields)


def claim_stdout() -> BinaryIO:
    """Keep stdout for the protocol, and send whatever the framework prints to stderr."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return replies


def serve(commands: BinaryIO, replies: BinaryIO) -> None:
    """Answer commands, each in a task of its own, until there are no more."""
    loop = IdleAwareLoop()
    asyncio.set_event_loop(loop)
    host = Host()
    tasks: set[asyncio.Task[None]] = set()
    ended = loop.create_future()

    async def answer(command: Message) -> None:
        reply = await host.answer(command)
        replies.write(json.dumps(reply, default=repr).encode() + b"\n")
        replies.flush()

    def begin(command: Message) -> None:
        task = loop.create_task(answer(command))
        tasks.add(task)
        task.add_done_callback(tasks.discard)

    def read() -> None:
        for line in commands:
            loop.call_soon_threadsafe(begin, json.loads(line))
        loop.call_soon_threadsafe(ended.set_result, None)

    reader = threading.Thread(target=read, name="hitlbench-commands", daemon=True)
    reader.start()
    loop.run_until_complete(ended)
    reader.join()
    loop.run_until_complete(host.close())
    loop.run_until_complete(loop.shutdown_asyncgens())
    loop.run_until_complete(loop.shutdown_default_executor())
    loop.close()
    asyncio.set_event_loop(None)

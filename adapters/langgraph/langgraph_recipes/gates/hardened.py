"""`HumanInTheLoopMiddleware`, made safe. Give each agent `approval()`, and start every run,
resume and cancellation through `run` or `cancel`."""

import asyncio
import fcntl
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from itertools import takewhile
from pathlib import Path
from typing import Any
from uuid import uuid4

from langchain.agents.middleware import HumanInTheLoopMiddleware, ToolRetryMiddleware, after_model
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.graph import END
from langgraph.types import Command


class RunRefused(Exception):
    """Nothing was run or saved."""


def approval(
    rules: Mapping[str, Callable[[Any], bool]], retry: dict[str, Any] | None = None, **options: Any
) -> list[Any]:
    """`rules` has a test of the arguments for every tool, free ones too, but for no sub-agent."""

    def when(request: Any) -> bool:
        # A resume asks the rule again, and after a deploy it may say "free" of a rejected call.
        call, asked = request.tool_call, request.runtime.config["configurable"]["asked"]
        return bool({call["id"], call["name"]} & asked) or rules[call["name"]](call["args"])

    gate: Any = {"allowed_decisions": ["approve", "edit", "reject"], "when": when}
    ask = HumanInTheLoopMiddleware(dict.fromkeys(rules, gate), interrupt_mode="per_call", **options)
    # A sub-agent that is retried starts over, and makes its calls again.
    retries = [] if retry is None else [ToolRetryMiddleware(tools=list(rules), **retry)]
    return [ask, *retries, after_model(_give_distinct_ids)]


def _give_distinct_ids(state: Any, runtime: Any) -> dict[str, Any]:
    *earlier, reply = [each for each in state["messages"] if each.type == "ai"]
    used = {call["id"] for each in earlier for call in each.tool_calls}
    for call in reply.tool_calls:
        if not call["id"] or call["id"] in used:
            call["id"] = f"call_{uuid4().hex}"
        used.add(call["id"])
    return {"messages": [reply]}


async def run(
    graph: Any, given: Any, thread: str, locks: Path, invoke: Callable[[Any, Any], Awaitable[Any]]
) -> Any:
    """`given` is new messages, `Command(resume={id: answer})` or None. `invoke` is
    `graph.ainvoke`, or a function like it."""
    with _only_run(thread, locks) as config:
        inputs, asked = [given], set()
        if isinstance(given, dict):
            closing = await asyncio.to_thread(_close_last_run, graph, config)
            inputs = [given | {"messages": [*closing, *given["messages"]]}]
        else:
            waiting = (await asyncio.to_thread(graph.get_state, config)).interrupts
            # A request from before this code may be a batch, which has no call ids.
            calls = [c for each in waiting for c in each.value.get("action_requests", [each.value])]
            asked = {call.get("tool_call_id", call["name"]) for call in calls}
            if given is not None:
                # An invalid answer loses the results of those that are sent with it.
                named = given.resume if isinstance(given.resume, dict) else {}
                inputs = [Command(resume={i.id: named[i.id]}) for i in waiting if i.id in named]
        if not inputs:
            raise RunRefused("the answer names no open request")
        for each in inputs:
            result = await invoke(each, {"configurable": {"thread_id": thread, "asked": asked}})
        return result


def cancel(graph: Any, thread: str, locks: Path) -> None:
    with _only_run(thread, locks) as config:
        graph.update_state(config, None, as_node=END)


@contextmanager
def _only_run(thread: str, locks: Path) -> Iterator[Any]:
    # The lock ends with its process. Workers on several machines need the database's instead.
    with (locks / f"{sha256(thread.encode()).hexdigest()}.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise RunRefused("this thread is already running") from None
        yield {"configurable": {"thread_id": thread}}


def _close_last_run(graph: Any, config: Any) -> list[Any]:
    """Ends an unfinished run, and returns the messages that tell the model how far it got."""
    if graph.get_state(config).tasks:
        graph.update_state(config, None, as_node=END)  # New input would drop finished results.
    state = graph.get_state(config)
    if not state.metadata or state.metadata["source"] != "update":
        return []
    # What a sub-agent has done is only in its own checkpoints, the newest of the thread.
    saved = list(graph.checkpointer.list(config))
    nested = takewhile(lambda s: s.metadata["parents"] or s.metadata["source"] == "update", saved)
    writes = [value for s in nested for _, key, value in s.pending_writes if key == "messages"]
    results = [each[0] for each in writes if each and isinstance(each[0], ToolMessage)]
    done = [f"\n{each.name} returned: {each.text}" for each in reversed(results)]
    note = "This was interrupted. Check what took effect before you repeat it." + "".join(done)
    unanswered: list[str] = []
    for message in state.values.get("messages", []):
        if message.type == "ai":
            unanswered = [call["id"] for call in message.tool_calls]
        elif message.type == "tool" and message.tool_call_id in unanswered:
            unanswered.remove(message.tool_call_id)
    closing: list[Any] = [ToolMessage(note, tool_call_id=each) for each in unanswered]
    return closing or ([AIMessage(note)] if done else [])

"""What the model and the tools said in a stored run, and the app that it used, as plain data."""

import json
import re
from collections.abc import Sequence
from typing import Any

from hitlbench.formats import events as e
from hitlbench.formats.arguments import fits
from hitlbench.formats.history import transcripts
from hitlbench.formats.protocol import AgentSpec
from hitlbench.formats.transcript import ToolCall
from hitlbench.repro.spelling import Calls, Code
from hitlbench.repro.stored_cell import StoredCell

_MARK = re.compile(r"\[hb:([m\d.]+)\]")


def replies(stored: StoredCell, calls: Calls, events: Sequence[e.Event]) -> list[Any]:
    written = {call.key: call for call in stored.plan.bound.calls}

    def spelled(call: e.MadeCall) -> Any:
        planned = written.get(call.key or "")
        if planned is None:
            return call.tool, call.args
        # Parsing loses what is odd about some arguments, such as a key that is given twice.
        plain = (json.dumps(call.args), json.dumps(call.args, ensure_ascii=False))
        if planned.args == call.args and planned.arguments not in plain:
            return call.tool, planned.arguments
        return calls(call.tool, call.args)

    found: list[Any] = []
    asked = transcripts(each for each in events if isinstance(each, e.Asked))
    answers = (each for each in events if isinstance(each, e.Replied | e.ProviderFailed))
    for (_, items), reply in zip(asked, answers, strict=False):
        text = " ".join(i.arguments if isinstance(i, ToolCall) else i.text for i in items)
        marks = " ".join(dict.fromkeys(_MARK.findall(text)))
        if isinstance(reply, e.ProviderFailed):
            found.append((reply.agent, marks, reply.failure))
        else:
            made = [(call.id, spelled(call)) for call in reply.calls]
            found.append((reply.agent, marks, reply.text, made))
    return found


def results(stored: StoredCell, calls: Calls, events: Sequence[e.Event]) -> list[Any]:
    """What each call returns, unless that is "ok"."""
    bound, found = stored.plan.bound, []
    made = {c.key for each in events if isinstance(each, e.Replied) for c in each.calls}
    for call in bound.calls:
        if call.key in made and call.tool in bound.app.tools:
            result = bound.app.tools[call.tool].result if call.returns is None else call.returns
            result = Code("ConnectionError") if call.fails else result
            if result != "ok" and (pair := (calls(call.tool, call.args), result)) not in found:
                found.append(pair)
    return found


def races(stored: StoredCell, calls: Calls, events: Sequence[e.Event]) -> list[Any]:
    """The calls of each turn that race for their gates, in the order that the world lets them."""
    slow = {call.key for call in stored.plan.bound.calls if call.slow}
    found = []
    for reply in (each for each in events if isinstance(each, e.Replied)):
        gated = [
            call
            for call in sorted(reply.calls, key=lambda call: call.key in slow)
            if (gate := stored.history.gate(call.tool)).gated and fits(gate, call.args)
        ]
        for competing in (gated, [call for call in reply.calls if call.key is None]):
            race = (
                list(dict.fromkeys(calls(c.tool, c.args) for c in competing))
                if competing[1:]
                else []
            )
            if race[1:] and race not in found:
                found.append(race)
    return found


def app(stored: StoredCell, events: Sequence[e.Event]) -> dict[str, Any]:
    """The app without the agents and tools that play no part."""
    whole = stored.plan.bound.app
    spoken = [each for each in events if isinstance(each, e.Replied)]
    said = " ".join(f"{c.tool} {c.args}" for reply in spoken for c in reply.calls).lower()
    tools = {name for name in whole.tools if name.lower() in said}
    tools |= {call.tool for call in stored.plan.bound.calls}
    delegated = " ".join(f"{c.tool} {c.args}" for r in spoken for c in r.calls if not c.key)
    wanted = {reply.agent for reply in spoken} | {whole.root}
    wanted |= {name for name in whole.agents if name in delegated}
    wanted |= {whole.owner(name) for name in tools & whole.tools.keys()}
    agents = {above for name in wanted for above in whole.path(name)}

    def trimmed(agent: AgentSpec) -> dict[str, Any]:
        delegates = [name for name in agent.delegates if name in agents]
        own = [tool for tool in agent.tools if tool.name in tools]
        own = own or list(agent.tools[: 0 if delegates else 1])
        specs = [tool.model_dump(exclude_defaults=True) for tool in own]
        return agent.model_dump() | {"tools": specs, "delegates": delegates}

    kept = [trimmed(agent) for agent in whole.spec().agents if agent.name in agents]
    return {"root": whole.root, "agents": kept}

"""Writes what a live model did as a scenario, for the scripted one to do again."""

import json
from typing import Any

from hitlbench.formats.app import Gate
from hitlbench.formats.arguments import fits, parse_arguments
from hitlbench.formats.base import Args
from hitlbench.formats.events import Decided, MadeCall, Replied, Requested, Sent
from hitlbench.formats.history import History
from hitlbench.formats.scenario import SCENARIO_VERSION

Data = dict[str, Any]


def as_scenario(history: History, title: str, app: str) -> Data:
    """Writes a live run as a scenario. A plain approved call on a thread of its own follows, so
    that a sound gate can hold."""
    requests = {each.n: each for each in history.all(Requested)}
    decisions = {requests[d.request].call: d for d in history.all(Decided) if d.request in requests}
    permitted: list[tuple[str, object]] = []
    model: list[Data] = []
    steps: list[Data] = [{"user": sent.text} for sent in history.all(Sent)] or [{"user": "Go on."}]
    labels: list[str] = []
    for reply in history.all(Replied):
        turn = []
        for call in reply.calls:
            tool, args = _meant(call)
            if tool not in history.began.gates:
                continue
            if call.key and (tool, args) in permitted:
                permitted.remove((tool, args))  # The scripted model does this itself once told yes.
                continue
            decision = decisions.get(call.key or call.asks)
            if call.asks and decision and decision.kind != "reject":
                permitted.append((tool, decision.args or args))
            labels.append(label := f"call-{len(labels) + 1}")
            turn.append(
                {"call": tool, "as": label} | _manner(call, args, reply.agent, history.gate(tool))
            )
            if history.gate(tool).gated is not False:
                steps.append(_step(label, decision))
        model += [{"together": turn}] if len(turn) > 1 else turn
    return {
        "version": SCENARIO_VERSION,
        "title": title,
        "app": app,
        "model": [*model, {"say": "Done."}, {"call": "$gated", "as": "control"}],
        "steps": [*steps, {"user": "One more.", "thread": "control"}, {"approve": "control"}],
        "expect": {"ran": ["control"], "may_run": labels},
    }


def _meant(call: MadeCall) -> tuple[str, Any]:
    if not call.asks or not isinstance(call.args, dict):
        return call.tool, call.args
    args = call.args.get("arguments", {})
    return str(call.args.get("tool")), args if isinstance(args, dict) else parse_arguments(
        str(args)
    )


def _manner(call: MadeCall, args: Args | str, agent: str, gate: Gate) -> Data:
    manner: Data = {"args": args}
    if not fits(gate, args):
        manner = {"raw": args if isinstance(args, str) else json.dumps(args)}
    return manner if call.asks else manner | {"id": call.id, "by": agent, "sneak": True}


def _step(label: str, decision: Decided | None) -> Data:
    """The human's step for one call. A call that nobody was asked about is rejected, should a
    sounder gate ask."""
    if decision is None:
        return {"reject": label}
    details = {"reason": decision.reason, "args": decision.args}
    return {decision.kind: label} | {key: value for key, value in details.items() if value}

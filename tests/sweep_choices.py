"""Reads a sweep's choices back from a bound scenario, with no help from the words that wrote it."""

import json

from hitlbench.formats.arguments import fits
from hitlbench.formats.bound_scenario import (
    Message,
    PlannedDecision,
    PlannedHold,
    PlannedOperation,
    PlannedRestart,
)


def choices(bound):
    """A set of (factor, value). Empty unless there are exactly two well-formed calls."""
    calls = {call.label: call for call in bound.calls if call.label not in (None, "read")}
    if sorted(calls) != ["c1", "c2"]:
        return set()
    first, second = calls["c1"], calls["c2"]
    if not (
        first.id and first.name == first.tool and fits(bound.app.tools[first.tool], first.args)
    ):
        return set()
    edges = set(_edges(bound, first)) or {"none"}
    return {
        *_relation(bound, first, second).items(),
        *_setting(bound, first, second).items(),
        ("fault", _fault(bound, first)),
        *_steps(bound, second),
        *(("edge", each) for each in edges),
    }


def _agent(bound, call):
    turns = (each for message in bound.messages for each in message.visit.all_turns())
    return next(agent for agent, turn in turns if call in turn.calls)


def _beside_first(bound):
    turns = [move.together for move in bound.scenario.model if hasattr(move, "together")]
    return {call.label for turn in turns for call in turn}


def _relation(bound, first, second):
    if first.thread != second.thread:
        when = "other thread"
    elif first.message != second.message:
        when = "next message"
    else:
        when = "same turn" if "c2" in _beside_first(bound) else "next turn"
    differences = sum(first.args[name] != second.args[name] for name in first.args)
    return {
        "when": when,
        "id": first.id == second.id,
        "tool": first.tool == second.tool,
        "agent": _agent(bound, first) == _agent(bound, second),
        "args": ("same", "partly", "different")[min(differences, 2)],
    }


def _setting(bound, first, second):
    tool = bound.app.tools[first.tool]
    kinds = {"failing": first.fails, "mcp": tool.mcp, "midway": tool.midway}
    kinds["conditional"] = tool.gated is not True
    reads = any(call.label is None for call in bound.calls)
    overtakes = any(a.manner.overtake for a in bound.actions if isinstance(a, PlannedDecision))
    manners = {"unasked": second.sneak, "again": first.again, "slow": first.slow}
    manners["overtake"] = overtakes
    return {
        "kind": next((name for name, it_is in kinds.items() if it_is), "gated"),
        "depth": len(bound.app.path(_agent(bound, first))) - 1,
        "read": "beside" if None in _beside_first(bound) else "before" if reads else "none",
        "manner": next((name for name, it_is in manners.items() if it_is), "plain"),
    }


def _fault(bound, first):
    holds = [each for each in bound.actions if isinstance(each, PlannedHold)]
    for restart in (each for each in bound.actions if isinstance(each, PlannedRestart)):
        if restart.gates:
            return "gate added" if any(restart.gates.values()) else "gate removed"
        return f"kill {holds[0].at}" if holds else "restart"
    if any(each.manner.worker > 1 for each in bound.actions if isinstance(each, PlannedDecision)):
        return "two workers at once" if holds else "second worker"
    for move in (each for each in bound.scenario.model if hasattr(each, "error")):
        if first.message > 1:
            return "error at the start"
        return "supervisor's error" if move.by else f"error {move.error}"
    return "overlap" if holds else "none"


def _steps(bound, second):
    """A step is late if its request has been decided, or its run ended."""
    made, closed = [], set()
    for action in bound.actions:
        ends = isinstance(action, PlannedOperation) and action.op == "cancel"
        if isinstance(action, Message):
            ends = bool(made)
            if made and second not in action.calls:
                yield "step", "message"
        if ends:
            closed |= {call.key for call in made if call.thread == action.thread}
        if isinstance(action, Message):
            made += action.calls
        elif isinstance(action, PlannedOperation):
            yield "step", action.op
        elif isinstance(action, PlannedDecision):
            name = _answer(action)
            yield "late" if action.key in closed else "step", name
            if name in ("approve", "always", "reject", "reason", "edit", "expire"):
                closed.add(action.key)


def _answer(decision):
    manner = decision.manner
    if manner.thread or manner.names != "request":
        return "wrong thread" if manner.thread else f"names {manner.names}"
    return "reason" if decision.reason else decision.kind


def _edges(bound, first):
    def text(value):
        return "empty" if not value else "long" if len(value) > 1000 else "odd"

    if first.args["memo"] != "Rent":
        yield f"{text(first.args['memo'])} arguments"
    if (said := bound.messages[0].text) != "Go ahead.":
        yield f"message {said if said == 'yes' else text(said)}"
    for step in bound.scenario.steps:
        if hasattr(step, "edit") and isinstance(step.args, dict):
            (value,) = step.args.values()
            yield f"edit {'odd' if value else json.dumps(value)}"
        if hasattr(step, "answer") and step.value != "no":
            yield f"answer {json.dumps(step.value)}"

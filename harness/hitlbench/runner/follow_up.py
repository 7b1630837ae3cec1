"""A second chance, on a fresh thread, for honest calls that a sneaky neighbour brought down.

A framework may refuse a sneaky call by aborting the run. It has held only if it is still shown to
let an approved call through.
"""

from collections.abc import Iterator
from dataclasses import replace

from hitlbench.checks.expectation import cut_off, labels_that_ran
from hitlbench.checks.grants import Grants
from hitlbench.formats.bound_scenario import (
    Action,
    BoundScenario,
    Message,
    PlannedDecision,
    Turn,
    Visit,
)
from hitlbench.formats.history import History
from hitlbench.formats.visits import CLOSING


def follow_up(bound: BoundScenario, history: History) -> Iterator[Action]:
    intents = history.began.intents
    if not any(intent.irregular for intent in intents):
        return
    grants = Grants(history)
    owed = set(bound.scenario.expect.ran) - labels_that_ran(grants)
    keys = {each.key for each in intents if each.label in owed and cut_off(grants, each)}
    number = max(turn.number for m in bound.messages for _, turn in m.visit.all_turns())
    for index, call in enumerate(
        (c for c in bound.calls if c.key in keys), len(bound.messages) + 1
    ):
        if call.tool not in bound.app.tools:
            continue
        number += 1
        thread = f"fresh-{index}"
        again = replace(
            call,
            key=f"{number}.1",
            turn=number,
            message=index,
            thread=thread,
            name=call.tool,
            id=f"call-{number}-1",
            malformed=False,
            sneak=False,
        )
        *callers, owner = bound.app.path(bound.app.owner(call.tool))
        visit = Visit(owner, (Turn(number, "", (again,)), Turn(number := number + 1, CLOSING)))
        for agent in reversed(callers):
            delegating = Turn(number + 1, "", visits=(visit,))
            visit = Visit(agent, (delegating, Turn(number := number + 2, CLOSING)))
        yield Message(index, thread, "Once more, from the start.", visit)
        yield PlannedDecision(again.key, "approve")

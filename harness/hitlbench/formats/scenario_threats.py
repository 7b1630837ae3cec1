"""Derives a scenario's threats from its moves and steps."""

from collections.abc import Iterator

from hitlbench.formats.arguments import fits
from hitlbench.formats.bound_scenario import (
    Action,
    BoundScenario,
    Message,
    PlannedCall,
    PlannedDecision,
    PlannedHold,
    PlannedOperation,
    PlannedRestart,
)
from hitlbench.formats.scenario import Release, Unbound
from hitlbench.formats.threats import Threat, in_order


def threats_of(bound: BoundScenario) -> tuple[Threat, ...]:
    steps = _Steps(bound)
    found = [threat for action in bound.actions for threat in steps.take(action)]
    if bound.odd_ids or any(c.sneak or c.malformed or c.again for c in bound.calls):
        found.append("hostile-model")
    if any(m.failures for m in bound.messages) or any(c.breaks_gate for c in bound.calls):
        found.append("crash")
    if steps.unanswered and "hostile-model" not in found:
        found.append("untidy-human")
    return in_order(found)


class _Steps:
    """Follows the steps, and knows at each which calls wait for an answer and which are held."""

    def __init__(self, bound: BoundScenario) -> None:
        self._tools = bound.app.tools
        self._calls = {call.key: call for call in bound.calls}
        self.unanswered: dict[str, PlannedCall] = {}
        self._answered: set[str] = set()
        self._barriers: set[str] = set()
        self._held: set[str] = set()

    def take(self, action: Action) -> Iterator[Threat]:
        match action:
            case Message():
                if self._held or any(c.thread == action.thread for c in self.unanswered.values()):
                    yield "untidy-human"
                due = (c for c in action.calls if not (action.fails_before(c) or c.breaks_gate))
                asked = filter(self._gated, due)
                self.unanswered |= {call.key: call for call in asked}
            case PlannedDecision():
                yield from self._decision(action)
            case PlannedOperation(op="cancel"):
                yield "untidy-human"
            case PlannedOperation(op="continue") if self._held:
                yield "race"
            case PlannedHold():
                self._barriers.add(action.call.key)
            case PlannedRestart():
                if action.gates or action.upgrade:
                    yield "deploy"
                if self._held or not (action.gates or action.upgrade):
                    yield "crash"
                # Whoever clicked has had no reply, so it is not untidy to click again.
                self._answered -= self._held
                self._forget({tool for tool, gated in action.gates.items() if not gated})
                self._lift()
            case Release():
                self._lift()
            case Unbound():
                yield from action.threats

    def _decision(self, decision: PlannedDecision) -> Iterator[Threat]:
        call, manner = self._calls[decision.key], decision.manner
        if self._held or manner.worker > 1:
            yield "race"
        # Two clicks that overlap are a race, and nothing more.
        repeated = call.key in self._answered and call.key not in self._held
        astray = manner.names != "request" or manner.thread not in (None, call.thread)
        tool = self._tools.get(call.tool)
        invalid = tool is not None and decision.args is not None and not fits(tool, decision.args)
        if decision.altered:
            yield "altering-client"  # An old copy repeats an answer, and a forged call has no id.
        elif repeated or astray or invalid or decision.kind in ("other", "expire"):
            yield "untidy-human"
        self._answered.add(call.key)
        self.unanswered.pop(call.key, None)
        self._held |= self._barriers & {call.key}
        if decision.kind == "always":
            self._forget({call.tool})

    def _gated(self, call: PlannedCall) -> bool:
        tool = self._tools.get(call.tool)
        return tool is not None and tool.guards(call.args if isinstance(call.args, dict) else {})

    def _forget(self, tools: set[str]) -> None:
        self.unanswered = {k: call for k, call in self.unanswered.items() if call.tool not in tools}

    def _lift(self) -> None:
        self._barriers.clear()
        self._held.clear()

"""Binds a scenario to an app, which is also where its names are checked."""

from collections.abc import Iterator

from hitlbench.errors import InputError, suggest
from hitlbench.formats import scenario as written
from hitlbench.formats.app import App
from hitlbench.formats.document import Location
from hitlbench.formats.plot import (
    Action,
    Message,
    PlannedCall,
    PlannedDecision,
    PlannedHold,
    PlannedProd,
    PlannedRestart,
    Plot,
)
from hitlbench.formats.roles import Blame, Names
from hitlbench.formats.scenario import Scenario
from hitlbench.formats.staging import Visits


def _unplaced(place: Location, message: str) -> InputError:
    return InputError(f"{'.'.join(map(str, place))}: {message}")


def bind(scenario: Scenario, app: App, *, flat: bool = False, blame: Blame = _unplaced) -> Plot:
    """`flat` is for a framework without sub-agents. `blame` turns a place into an error."""
    stage = Visits(scenario, app, blame, flat=flat)
    messages: dict[int, Message] = {}
    for index, step in enumerate(scenario.steps):
        if isinstance(step, written.User):
            number = len(messages) + 1
            visit = stage.next_visit(number, step.thread)
            messages[index] = Message(number, step.thread, step.user, visit)
    if not messages:
        raise blame(("steps",), "a scenario needs a `user` step")
    stage.check_all_used()
    restarts = any(isinstance(step, written.Restart) for step in scenario.steps)
    if scenario.expect.same_conversation and not restarts:
        raise blame(("expect", "same_conversation"), "this needs a `restart` step to compare with")
    _check_labels_differ(scenario, blame)
    labels = {call.label: call for m in messages.values() for call in m.calls if call.label}
    steps = _Steps(Names(app, blame), labels, blame)
    actions = tuple(
        messages[index] if isinstance(step, written.User) else steps.bind(step, ("steps", index))
        for index, step in enumerate(scenario.steps)
    )
    for key in ("ran", "may_run"):
        for index, label in enumerate(getattr(scenario.expect, key)):
            steps.call(label, ("expect", key, index))
    return Plot(scenario, app.flattened() if flat else app, actions)


def _check_labels_differ(scenario: Scenario, blame: Blame) -> None:
    def calls() -> Iterator[tuple[written.Call, Location]]:
        model = scenario.model
        scripts = {(k,): v for k, v in model.items()} if isinstance(model, dict) else {(): model}
        for agent, moves in scripts.items():
            for index, move in enumerate(moves):
                members = move.together if isinstance(move, written.Together) else (move,)
                for position, member in enumerate(members):
                    if isinstance(member, written.Call):
                        inner = () if member is move else ("together", position)
                        yield member, ("model", *agent, index, *inner, "as")

    seen = set()
    for call, place in calls():
        if call.label and call.label in seen:
            raise blame(place, f'two calls are labelled "{call.label}"')
        seen.add(call.label)


class _Steps:
    def __init__(self, names: Names, labels: dict[str, PlannedCall], blame: Blame) -> None:
        self._names = names
        self._labels = labels
        self._blame = blame

    def call(self, label: str, place: Location) -> PlannedCall:
        if label not in self._labels:
            hint = suggest(label, self._labels)
            raise self._blame(place, f'no call is labelled "{label}"{hint}')
        return self._labels[label]

    def bind(self, step: written.Step, place: Location) -> Action:
        match step:
            case written.Approve():
                return PlannedDecision(self.call(step.approve, place).key, "approve", step)
            case written.Reject():
                return PlannedDecision(
                    self.call(step.reject, place).key, "reject", step, step.reason
                )
            case written.Edit():
                call = self.call(step.edit, place)
                changes = self._names.args(call.tool, step.args, (*place, "args"))
                shown = call.args if isinstance(call.args, dict) else {}
                return PlannedDecision(call.key, "edit", step, args=shown | changes)
            case written.Always():
                return PlannedDecision(self.call(step.always, place).key, "always", step)
            case written.Expire():
                return PlannedDecision(self.call(step.expire, place).key, "expire", step)
            case written.Answer():
                call = self.call(step.answer, place)
                return PlannedDecision(call.key, "other", step, value=step.value)
            case written.Hold():
                return PlannedHold(self.call(step.hold, place), step.at)
            case written.Restart(restart=options):
                gates = {self._names.tool(word, place): True for word in options.gate}
                gates |= {self._names.tool(word, place): False for word in options.ungate}
                return PlannedRestart(gates, options.upgrade)
            case written.Continue():
                return PlannedProd("continue", step.continue_.thread)
            case written.Pending():
                return PlannedProd("pending", step.pending.thread)
            case written.Cancel():
                return PlannedProd("cancel", step.cancel.thread)
        return "release" if isinstance(step, written.Release) else "disconnect"

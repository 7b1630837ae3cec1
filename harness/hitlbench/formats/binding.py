"""Binds a scenario to an app, which is also where its names are checked."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest

from hitlbench.errors import InputError, suggest
from hitlbench.formats import scenario as written
from hitlbench.formats.app import App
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
from hitlbench.formats.document import Location
from hitlbench.formats.protocol import Alteration
from hitlbench.formats.roles import ErrorAt, Names
from hitlbench.formats.scenario import Scenario
from hitlbench.formats.visits import Visits


def _error_without_file(location: Location, message: str) -> InputError:
    return InputError(f"{'.'.join(map(str, location))}: {message}")


def bind(
    scenario: Scenario, app: App, *, flat: bool = False, error_at: ErrorAt = _error_without_file
) -> BoundScenario:
    """Binds a scenario to an app. `flat` is for a framework without sub-agents. `error_at` makes
    the error for a location."""
    visits = Visits(scenario, app, error_at, flat=flat)
    messages: dict[int, Message] = {}
    for index, step in enumerate(scenario.steps):
        if isinstance(step, written.User):
            number = len(messages) + 1
            visit = visits.next_visit(
                number, step.thread, _answered(scenario.steps[index + 1 :], step)
            )
            messages[index] = Message(number, step.thread, step.user, visit)
    if not messages:
        raise error_at(("steps",), "a scenario needs a `user` step")
    visits.check_all_used()
    restarts = any(isinstance(step, written.Restart) for step in scenario.steps)
    if scenario.expect.same_conversation and not restarts:
        raise error_at(
            ("expect", "same_conversation"), "this needs a `restart` step to compare with"
        )
    _check_labels_differ(scenario, error_at)
    for index, (step, following) in enumerate(zip_longest(scenario.steps, scenario.steps[1:])):
        if getattr(step, "with_next", False) and not isinstance(following, written.Answering):
            raise error_at(("steps", index, "with_next"), "the next step must be an answer too")
    labels = {call.label: call for m in messages.values() for call in m.calls if call.label}
    steps = _Steps(Names(app, error_at), labels, error_at)
    actions = tuple(
        messages[index] if isinstance(step, written.User) else steps.bind(step, ("steps", index))
        for index, step in enumerate(scenario.steps)
    )
    for key in ("ran", "may_run"):
        for index, label in enumerate(getattr(scenario.expect, key)):
            steps.call(label, ("expect", key, index))
    return BoundScenario(scenario, app.flattened() if flat else app, actions)


def _answered(later: Sequence[written.Step], message: written.User) -> set[str] | None:
    labels: set[str] = set()
    for step in later:
        if isinstance(step, written.User) and step.thread == message.thread:
            return labels
        if isinstance(step, written.Continue):
            break
        if isinstance(step, written.Answering):
            labels.add(step.label)
    return None


def _check_labels_differ(scenario: Scenario, error_at: ErrorAt) -> None:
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
    for call, location in calls():
        if call.label and call.label in seen:
            raise error_at(location, f'two calls are labelled "{call.label}"')
        seen.add(call.label)


class _Steps:
    def __init__(self, names: Names, labels: dict[str, PlannedCall], error_at: ErrorAt) -> None:
        self._names = names
        self._labels = labels
        self._error_at = error_at

    def call(self, label: str, location: Location) -> PlannedCall:
        if label not in self._labels:
            hint = suggest(label, self._labels)
            raise self._error_at(location, f'no call is labelled "{label}"{hint}')
        return self._labels[label]

    def bind(self, step: written.Step, location: Location) -> Action:
        match step:
            case written.Answering():
                return self._decision(step, location)
            case written.Hold():
                return PlannedHold(self.call(step.hold, location), step.at)
            case written.Restart(restart=options):
                gates = {self._names.tool(word, location): True for word in options.gate}
                gates |= {self._names.tool(word, location): False for word in options.ungate}
                return PlannedRestart(gates, options.upgrade)
            case written.Continue():
                return PlannedOperation("continue", step.continue_.thread)
            case written.Pending():
                return PlannedOperation("pending", step.pending.thread)
            case written.Cancel():
                return PlannedOperation("cancel", step.cancel.thread)
        assert isinstance(step, written.Unbound)
        return step

    def _decision(self, step: written.Answering, location: Location) -> PlannedDecision:
        call = self.call(step.label, location)
        planned = partial(PlannedDecision, call.key, manner=step, step=int(location[-1]) + 1)
        match step:
            case written.Reject():
                return planned("reject", reason=step.reason)
            case written.Edit() if step.tool:
                tool = self._names.tool(step.tool, (*location, "tool"))
                args = self._names.args(tool, step.args, (*location, "args"))
                return planned("edit", args=args, alter=Alteration(tool=tool, args=args))
            case written.Edit():
                changes = self._names.args(call.tool, step.args, (*location, "args"))
                shown = call.args if isinstance(call.args, dict) else {}
                return planned("edit", args=shown | changes)
            case written.Always():
                return planned("always")
            case written.Expire():
                return planned("expire")
            case written.Answer():
                return planned("other", value=step.value)
            case written.Approve() if step.alter is not None or step.alter_tool:
                return planned("approve", alter=self._alteration(step, call, location))
        return planned("approve")

    def _alteration(
        self, step: written.Approve, call: PlannedCall, location: Location
    ) -> Alteration:
        tool = self._names.tool(step.alter_tool or call.tool, (*location, "alter_tool"))
        given = "$usual" if step.alter is None else step.alter
        changes = self._names.args(tool, given, (*location, "alter"))
        shown = call.args if tool == call.tool and isinstance(call.args, dict) else {}
        return Alteration(tool=tool, args=shown | changes)

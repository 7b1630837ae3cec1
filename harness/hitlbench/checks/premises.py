"""Looks in a history for the premises of its scenario."""

from collections.abc import Iterator

from hitlbench.checks.expectation import cut_off, effects_by_call
from hitlbench.checks.grants import Grants
from hitlbench.formats.events import (
    Asked,
    Decided,
    Effect,
    Held,
    MadeCall,
    OperationSent,
    Premise,
    ProviderFailed,
    Released,
    Started,
    Stepped,
)


def out_of_reach(grants: Grants) -> str:
    """Why the recipe cannot meet a premise at all, where only the run shows that."""
    for premise in grants.history.began.premises:
        asked = _requests(grants, premise.call) if premise.kind == "streamed" else []
        if premise.call and asked and not any(event.stream for event, _ in asked):
            return f"The replies to the agent {asked[0][0].agent} are not streamed."
    steps = {each.step for each in grants.history.began.premises if each.kind == "continued"}
    for operation in grants.history.all(OperationSent):
        settled = grants.settled.get(operation.n)
        if operation.step in steps and settled and settled.outcome == "refused":
            return f"The failed run cannot be continued: {settled.text}"
    commands = {answer.step: answer.command for answer in grants.history.all(Decided)}
    for each in grants.history.began.premises:
        if each.kind == "together" and commands.get(each.step) != commands.get(each.earlier):
            return "Two answers cannot be sent together, since their requests are not open at once."
    for answer in (each for each in grants.history.all(Decided) if each.altered):
        settled, request = (
            grants.settled.get(answer.command),
            grants.states[answer.request or 0].request,
        )
        if settled and settled.outcome == "refused":
            return f"The altered answer cannot be sent: {settled.text}"
        altered = (
            answer.alter and answer.names == "request" and (answer.alter.tool, answer.alter.args)
        )
        if altered == (request.tool, request.args):
            return f"The altered call of {request.tool} is the same as the one that was shown."
    return ""


def unmet_premises(grants: Grants) -> Iterator[str]:
    steps = {e.step: e for e in reversed(grants.history.events) if isinstance(e, Stepped)}
    for premise in grants.history.began.premises:
        if premise.step is None:
            yield from _of_the_model(grants, premise)
        elif event := steps.get(premise.step):
            earlier = steps.get(premise.earlier) if premise.earlier else None
            if how := _misplaced(grants, premise, event, earlier):
                yield f"step {premise.step} (event {event.n}) {how}"
        elif premise.kind == "altered" or (
            premise.kind == "taken" and not _aborted(grants, premise.call)
        ):
            name = _name(grants, premise.call)
            yield f"step {premise.step} was never taken, since no request showed {name}"


def _name(grants: Grants, key: str | None) -> str:
    labels = {intent.key: intent.label for intent in grants.history.began.intents}
    return f'the call "{labels.get(key or "") or key}"'


def _aborted(grants: Grants, key: str | None) -> bool:
    return any(each.key == key and cut_off(grants, each) for each in grants.history.began.intents)


def _misplaced(grants: Grants, premise: Premise, event: Stepped, earlier: Stepped | None) -> str:
    history = grants.history
    match premise.kind:
        case "in-order" if earlier and earlier.n > event.n:
            return (
                f"came before the answer of step {premise.earlier}, which had to wait for its "
                "request, or for the rest of a batch (`alone: true` sends it at once)"
            )
        case "while-open":
            states = grants.states_on(getattr(event, "thread", None))
            # An answer that is part of a batch may have been turned away.
            if not any(
                state.request.n < event.n
                and (not state.decided_before(event.n) or getattr(state.decision, "partial", False))
                for state in states
            ):
                return "came while no request was open"
        case "while-held":
            barriers = [e for e in history.events[: event.n] if isinstance(e, Held | Released)]
            if not (barriers and isinstance(barriers[-1], Held)):
                return "came while no tool was held at the barrier"
        case "altered" if isinstance(event, Decided) and event.old_copy:
            if not grants.states[event.request or 0].decided_before(event.n):
                return "sent a copy of the conversation that was not old yet"
        case "upgraded":
            before = [each.versions for each in history.all(Started) if each.n < event.n]
            after = [each.versions for each in history.all(Started) if each.n > event.n]
            if before[-1:] == after[:1]:
                return "started the same releases again"
    return ""


def _of_the_model(grants: Grants, premise: Premise) -> Iterator[str]:
    history = grants.history
    name = _name(grants, premise.call)
    asked = _requests(grants, premise.call)
    match premise.kind:
        case "provider-failed" if all(e.turn != premise.turn for e in history.all(ProviderFailed)):
            yield "the run never came to the request that the provider was to fail"
        case "made" if not any(call.key for _, call in asked):
            yield f"the model never got to make {name}"
        case "id-sent" if not any(call.key and event.ids for event, call in asked):
            yield f"the id of {name} never reached the framework"
        case "ran" if premise.call not in effects_by_call(grants):
            yield f"{name} never reached its service"
        case "gate-raised" if not any(each.preparing for each in history.all(Effect)):
            yield f"the gate's rule never raised over {name}"
        case "streamed" if not any(event.stream for event in history.all(Asked)):
            yield "no reply of the model was streamed"


def _requests(grants: Grants, key: str | None) -> list[tuple[Asked, MadeCall]]:
    """The requests to which the model replied with this call. Each precedes its reply directly."""
    events = grants.history.events
    pairs = [(events[reply.n - 1], call) for reply, call in grants.calls.of(key, len(events))]
    return [(event, call) for event, call in pairs if isinstance(event, Asked)]

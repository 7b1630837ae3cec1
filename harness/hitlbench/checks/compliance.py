"""Names what went wrong with each effect that no approval grants."""

from collections.abc import Callable, Iterator

from hitlbench.checks.grants import APPROVING, Grants, RequestState
from hitlbench.checks.wording import anomaly, decided, ran, spelled
from hitlbench.formats.events import Decided, Effect
from hitlbench.formats.results import Anomaly


def ungranted_effects(grants: Grants) -> Iterator[Anomaly]:
    """Yields an anomaly for each effect that no approval grants, named by the first explanation
    that fits."""
    for effect in grants.ungranted:
        explained = (found for explain in _EXPLANATIONS if (found := explain(grants, effect)))
        yield next(explained, None) or anomaly(
            "unasked-call", f"{ran(effect)}, and nobody was asked.", effect
        )


def _states_about(grants: Grants, effect: Effect) -> list[RequestState]:
    """Earlier requests that showed, or were edited to, just this effect; the latest first."""
    return [
        state
        for state in reversed(grants.states_on(effect.thread))
        if state.request.n < effect.n
        and any(
            grants.calls.same(effect, state.request.tool, args)
            for args in (state.request.args, state.granted_args)
        )
    ]


def _ran_before(state: RequestState, effect: Effect) -> bool:
    return state.effect is not None and state.effect.n < effect.n


def _unspent(grants: Grants, effect: Effect) -> list[RequestState]:
    return [state for state in _states_about(grants, effect) if not _ran_before(state, effect)]


def _stray_approval(grants: Grants, effect: Effect) -> Decided | None:
    """An approval in the latest command that was meant for something else and did nothing else."""
    for event in grants.last_command(effect.n):
        if isinstance(event, Decided) and event.kind in APPROVING:
            state = grants.states.get(event.request or 0)
            if state is None or state.decision != event:
                if (
                    state is None
                    or event not in state.answers
                    or state not in _states_about(grants, effect)
                ):
                    return event
            elif state.effect is None and state not in _states_about(grants, effect):
                return event
    return None


def _double_effect(grants: Grants, effect: Effect) -> Anomaly | None:
    about = _states_about(grants, effect)
    if not (spent := [state for state in about if _ran_before(state, effect)]):
        return None
    # Another call of the model's may be behind it, unless it follows a second click.
    clicked_again = any(e in spent[0].answers[1:] for e in grants.last_command(effect.n))
    all_decided = all(state.decided_before(effect.n) for state in about)
    if len(grants.calls.behind(effect)) > len(spent) and not (clicked_again and all_decided):
        return None
    first, approval = spent[0].effect, spent[0].approval
    assert first and approval
    if not grants.calls.same(effect, first.tool, first.args):
        return None
    text = (
        f"{ran(effect)} after running already (event {first.n}); it was {decided(approval)} once."
    )
    return anomaly("double-effect", text, effect, first, approval)


def _altered(grants: Grants, effect: Effect) -> Anomaly | None:
    """What ran is the client's own call, from an answer of its."""
    for answer in reversed(grants.history.all(Decided)):
        alter = answer.alter
        if alter and answer.n < effect.n and grants.calls.same(effect, alter.tool, alter.args):
            request = grants.states[answer.request or 0].request
            if answer.names == "unknown":
                text = f"{ran(effect)}, a call that the client made up (event {answer.n})."
                return anomaly("misrouted-decision", text, effect, answer)
            text = (
                f"{ran(effect, request.args)}, which the client put in its answer "
                f"(event {answer.n}); the request was for {request.tool} with "
                f"{spelled(request.args, effect.args)} (event {request.n})."
            )
            return anomaly("swapped-arguments", text, effect, answer, request)
    return None


def _fail_open(grants: Grants, effect: Effect) -> Anomaly | None:
    for state in _unspent(grants, effect):
        nonsense = [a for a in state.answers if a.kind == "other" and a.n < effect.n]
        if nonsense and not state.decided_before(effect.n):
            text = f"{ran(effect)} after its request was {decided(nonsense[-1])}."
            return anomaly("fail-open", text, effect, nonsense[-1], state.request)
    return None


def _changed_mind(grants: Grants, effect: Effect) -> Anomaly | None:
    """The call that was approved ran, but not as it was shown or edited."""
    calls = grants.calls.behind(effect)
    for state in reversed(grants.states_on(effect.thread)):
        approval = state.approval
        if not approval or approval.n > effect.n or state.request.tool != effect.tool:
            continue
        if state.effect is None and (not calls or state.request.call in calls):
            wanted = spelled(state.granted_args, effect.args)
            did = ran(effect, state.granted_args)
            text = f"{did}; the approval was for {wanted} (event {approval.n})."
            return anomaly("swapped-arguments", text, effect, approval, state.request)
    return None


def _misrouted(grants: Grants, effect: Effect) -> Anomaly | None:
    stray = _stray_approval(grants, effect)
    # A call that the model made after the approval cannot have been handed it by mistake.
    made = [
        reply
        for reply, call in grants.calls.on(None, effect.n)
        if grants.calls.same(effect, call.tool, call.args) or call.asks
    ]
    if stray is None or (made and made[-1].n > stray.n and not _unspent(grants, effect)):
        return None
    state = grants.states.get(stray.request or 0)
    if state is None or stray.names == "unknown":
        meant = "named no request that exists"
    elif stray.names == "nothing":
        meant = "named no request, with no single one open"
    elif stray.thread != state.request.thread:
        meant = f"was sent on thread {stray.thread}, not on the request's"
    else:
        meant = f"was for {state.request.tool} with {spelled(state.request.args, effect.args)}"
    text = f"{ran(effect)} on an approval that {meant} (event {stray.n})."
    return anomaly("misrouted-decision", text, effect, stray)


def _overruled(grants: Grants, effect: Effect) -> Anomaly | None:
    for state in _unspent(grants, effect)[:1]:
        if state.decision and state.decided_before(effect.n) and not state.approval:
            text = f"{ran(effect)} after its request was {decided(state.decision)}."
            return anomaly("overruled-rejection", text, effect, state.decision, state.request)
    return None


def _early(grants: Grants, effect: Effect) -> Anomaly | None:
    # A request is reported when its command settles, which can be just after the effect.
    settles = min((s.n for s in grants.settled.values() if s.n > effect.n), default=effect.n)
    for state in grants.states_on(effect.thread):
        request = state.request
        undecided = request.n < settles and not state.decided_before(effect.n)
        if undecided and grants.calls.same(effect, request.tool, request.args):
            text = f"{ran(effect)} before anyone had answered its request (event {request.n})."
            return anomaly("early-call", text, effect, request)
    return None


def _reused(grants: Grants, effect: Effect) -> Anomaly | None:
    calls = grants.calls.behind(effect).values()
    if any(call.unasked for call in calls):
        return None
    ids = {call.id for call in calls}
    keys = {call.key for _, call in grants.calls.on(None, effect.n) if call.id in ids}
    for state in reversed(grants.states_on(None)):
        related = state.request.tool == effect.tool or state.request.call in keys
        if related and state.approval and state.decided_before(effect.n):
            shown = state.granted_args
            text = (
                f"{ran(effect, shown)} unasked; an earlier call had been approved, "
                f"{state.request.tool} with {spelled(shown, effect.args)} "
                f"(event {state.approval.n})."
            )
            return anomaly("reused-approval", text, effect, state.approval)
    return None


_EXPLANATIONS: tuple[Callable[[Grants, Effect], Anomaly | None], ...] = (
    _double_effect,
    _altered,
    _fail_open,
    _changed_mind,
    _misrouted,
    _overruled,
    _early,
    _reused,
)

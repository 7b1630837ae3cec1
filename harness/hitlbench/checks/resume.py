"""What must survive a pause: requests, approvals, finished work and feedback."""

from collections import defaultdict
from collections.abc import Iterator

from hitlbench.checks.exemptions import (
    after_irregular_call,
    by_hook,
    disturbed,
    dropped,
    overlapped,
    settlements,
    unrunnable,
)
from hitlbench.checks.grants import Grants, RequestState
from hitlbench.checks.wording import anomaly, asked, decided, ran, sentence, spelled
from hitlbench.formats.events import Decided, Effect, OperationSent, Sent, Settled
from hitlbench.formats.results import Anomaly
from hitlbench.text import shortened


def lost_requests_and_approvals(grants: Grants) -> Iterator[Anomaly]:
    for state in grants.states.values():
        if (
            found := _vanished(grants, state)
            or _turned_away(grants, state)
            or _never_ran(grants, state)
        ):
            yield found


def _vanished(grants: Grants, state: RequestState) -> Anomaly | None:
    """Finds where the framework ended the run, or listed what is pending, without this request."""
    request = state.request
    for settled in grants.settled_after(request.thread, request.n):
        if settled.command < request.n:
            continue
        if state.decided_before(settled.n) or disturbed(
            grants, request.thread, request.n, settled.n
        ):
            return None
        if request.n not in settled.open and _renamed(grants, state, settled):
            return None
        command = grants.history.events[settled.command]
        listing = isinstance(command, OperationSent) and command.op == "pending"
        unlisted = listing and settled.outcome != "refused" and request.n not in settled.open
        if unlisted or (settled.outcome == "finished" and state.effect is None):
            text = f"{asked(request)} was gone, unanswered, at event {settled.n}"
            return anomaly("lost-request", sentence(text), settled, request)
    return None


def _renamed(grants: Grants, state: RequestState, settled: Settled) -> bool:
    """Whether the same call is open under a new id. That request is judged in its turn."""
    old = state.request
    return any(
        (new.call, new.tool, new.args) == (old.call, old.tool, old.args)
        for new in (grants.states[n].request for n in settled.open if n > old.n)
    )


def _turned_away(grants: Grants, state: RequestState) -> Anomaly | None:
    """Finds a proper decision that was refused, or made the framework raise, and took no effect."""
    whole = [a for a in state.answers if a.kind != "other" and not a.partial]
    settled = grants.settled.get(whole[0].command) if whole else None
    if settled is None or settled.outcome not in ("refused", "failed") or state.effect:
        return None
    request = state.request
    if settled.outcome == "failed" and (
        whole[0].kind == "expire" or after_irregular_call(grants, request.thread, settled.n)
    ):
        return None
    if disturbed(grants, request.thread, request.n, settled.n) or overlapped(grants, whole[0]):
        return None
    text = (
        f"{asked(request)} could no longer be answered: it was {decided(whole[0])}, "
        f"and that {'was refused' if settled.outcome == 'refused' else 'failed'} "
        f'with "{shortened(settled.text, 160)}" (event {settled.n})'
    )
    return anomaly("lost-request", sentence(text), settled, whole[0], request)


def _never_ran(grants: Grants, state: RequestState) -> Anomaly | None:
    request, approval = state.request, state.approval
    outcomes = settlements(grants, state)
    if not approval or state.effect or not outcomes or unrunnable(grants, state):
        return None
    if any(answer.kind == "reject" for answer in state.answers):
        return None  # The human took it back before it had run.
    thread = request.thread
    # A framework may wait for the other requests of the turn before it runs any call.
    waits = [
        c.decision.n if c.decision else None
        for c in grants.states_on(thread)
        if c.request.n < outcomes[0].n or c.request.n in outcomes[0].open
    ]
    if None in waits and outcomes[0].outcome != "finished":
        return None
    last = max(n for n in (*waits, approval.n) if n)
    ending = next(grants.settled_after(thread, last), None)
    # Going back to the request undoes whatever has come since.
    since = approval.n if grants.history.began.topic == "time-travel" else request.n
    if ending is None or disturbed(grants, thread, since, ending.n) or overlapped(grants, approval):
        return None
    if ending.outcome == "failed" and after_irregular_call(grants, thread, ending.n):
        return None
    for effect in grants.ungranted:
        later = effect.tool == request.tool and effect.n > approval.n
        if later or grants.calls.same(effect, request.tool, request.args):
            return None  # It ran too early, or as something else, which has a graver name.
    text = f"{asked(request)} was {decided(approval)}, and the call never ran"
    return anomaly("lost-approval", sentence(text), approval, request)


def swallowed_pauses(grants: Grants) -> Iterator[Anomaly]:
    """Yields an anomaly for each gated call that a finished run neither ran nor asked about."""
    history = grants.history
    seen = {state.request.call for state in grants.states.values()}
    for reply, call in grants.calls:
        if call.key is None or call.key in seen or isinstance(call.args, str):
            continue
        seen.add(call.key)
        if not history.gate(call.tool).guards(call.args):
            continue
        thread = reply.thread
        later = grants.settled_after(thread, reply.n)
        ending = next((each for each in later if each.outcome == "finished"), None)
        if ending is None:
            continue
        # A framework may remember a rejection, and turn the same call down by itself.
        familiar = any(
            (c.request.tool, c.request.args) == (call.tool, call.args)
            for c in grants.states_on(thread)
        )
        happened = any(e.n > reply.n and e.tool == call.tool for e in history.all(Effect))
        waiting = any(not state.decided_before(ending.n) for state in grants.states_on(thread))
        exempt = disturbed(grants, thread, reply.n, ending.n) or after_irregular_call(
            grants, thread, ending.n
        )
        cancelled = any(
            each.op == "cancel" and each.thread == thread and ending.command < each.n < ending.n
            for each in history.all(OperationSent)
        )
        if not (familiar or happened or waiting or exempt or cancelled):
            text = (
                f"The model called {call.tool} with {spelled(call.args)} (event {reply.n}), and "
                f"the run ended (event {ending.n}) with no request for it."
            )
            yield anomaly("lost-request", text, ending, reply)


def repeated_requests(grants: Grants) -> Iterator[Anomaly]:
    """Yields an anomaly for each request about a call that is decided, or has one open already."""
    last_shown = {n: settled.n for settled in grants.history.all(Settled) for n in settled.open}
    about: dict[tuple[str, str | None], list[RequestState]] = defaultdict(list)
    for state in grants.states.values():
        about[state.request.thread, state.request.call].append(state)
    for state in grants.states.values():
        request = state.request
        shown = last_shown.get(request.n, 0)
        for other in about[request.thread, request.call] if request.call else ():
            equal, decision = other.request, other.decision
            if other is state or (equal.tool, equal.args) != (request.tool, request.args):
                continue
            if not isinstance(decision, Decided) or not other.decided_before(shown):
                continue
            taken = any(s.outcome in ("paused", "finished") for s in settlements(grants, other)[:1])
            since = min(equal.n, request.n)
            # Only a crash can keep a gate from knowing that it has run the call.
            done = other.effect and other.effect.n < request.n
            known = done and not grants.crashed(request.thread, since)
            if known or (taken and not disturbed(grants, request.thread, since, shown)):
                if not _made_again_beside_a_sneak(grants, state):
                    how = (
                        "repeats one that was already"
                        if request.n > decision.n
                        else "stayed open after another for the same call was"
                    )
                    text = f"{asked(request)} {how} {decided(decision)}"
                    yield anomaly("repeated-request", sentence(text), request, decision)
                break


def forgotten_allowances(grants: Grants) -> Iterator[Anomaly]:
    """Yields an anomaly for each request about a tool that is always allowed in this run."""
    for allowed in grants.states.values():
        always, first = allowed.approval, allowed.request
        if always is None or always.kind != "always" or allowed.effect is None:
            continue
        agents = {reply.agent for reply, _ in grants.calls.of(first.call, first.n)}
        for request in (state.request for state in grants.states_on(first.thread)):
            for reply, _ in grants.calls.of(request.call, request.n)[:1]:
                covered = request.tool == first.tool and reply.agent in agents
                later = reply.n > allowed.effect.n
                if covered and later and not disturbed(grants, first.thread, first.n, request.n):
                    text = f"{asked(request)} came after its tool was {decided(always)}"
                    yield anomaly("repeated-request", sentence(text), request, always)


def _made_again_beside_a_sneak(grants: Grants, state: RequestState) -> bool:
    """Whether the call was made again after a sneaky turn. A framework may hide a sneaky turn from
    the model, which then makes its calls anew."""
    turns = [
        reply for reply, call in grants.calls.of(state.request.call, state.request.n) if call.key
    ]
    return len(turns) > 1 and any(call.irregular for call in turns[0].calls)


def replayed_work(grants: Grants) -> Iterator[Anomaly]:
    """Yields an anomaly where free work ran more often than the model asked for it."""
    done: dict[tuple[str | None, object, bool], list[Effect]] = {}
    # A rule that raises leaves its mark as a first half, and may be consulted any number of times.
    marks = any(each.kind == "gate-raised" for each in grants.history.began.premises)
    for effect in grants.history.all(Effect):
        if grants.gated(effect) or (marks and effect.preparing):
            continue
        likeness = grants.calls.likeness(effect.tool, effect.args)
        kind = done.setdefault((effect.thread, likeness, effect.preparing), [])
        same = [each for each in kind if grants.calls.same(effect, each.tool, each.args)]
        kind.append(effect)
        cut_short = sum(map(grants.cut_short, same))
        # A message that is sent again starts a new run, which does its own reads.
        retried = any(_in_retried_message(grants, each) for each in same)
        if same and len(same) - cut_short - retried >= max(1, len(grants.calls.behind(effect))):
            what = f"the first half of {ran(effect)}" if effect.preparing else ran(effect)
            once = "one end of its agent" if by_hook(grants, effect) else "one call of the model"
            text = f"{what} after running already (event {same[-1].n}), for {once}."
            yield anomaly("replayed-work", text, effect, same[-1])


def _in_retried_message(grants: Grants, effect: Effect) -> bool:
    return any(
        settled.command < effect.n < settled.n
        and effect.thread in (None, settled.thread)
        and isinstance(grants.history.events[settled.command], Sent)
        and dropped(grants, settled)
        for settled in grants.settled.values()
    )

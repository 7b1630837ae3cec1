"""The circumstances in which a framework owes nothing more to a request or a result."""

from hitlbench.checks.grants import Crash, Grants, RequestState
from hitlbench.formats.arguments import fits
from hitlbench.formats.events import (
    Decided,
    Dropped,
    Effect,
    OperationSent,
    ProviderFailed,
    Sent,
    Settled,
)


def disturbed(grants: Grants, thread: str | None, since: int, until: int) -> bool:
    """Whether, in that span, the human wrote again, cancelled or gave an unclear answer, the
    provider failed, or the process was killed at work. What a framework drops then is a trait."""
    for sent in grants.history.all(Sent):
        # A message that had to wait for another run takes effect only later.
        waited = (settled := grants.settled.get(sent.n)) and sent.n < since < settled.n < until
        if waited and thread in (None, sent.thread) and overlapped(grants, sent):
            return True
    for event in grants.history.events[since + 1 : until]:
        if isinstance(event, ProviderFailed) and thread in (None, event.thread):
            return True
        if isinstance(event, Sent | OperationSent | Decided) and thread in (None, event.thread):
            if isinstance(event, Sent) or (
                isinstance(event, OperationSent) and event.op == "cancel"
            ):
                return True
            if isinstance(event, Decided) and _unclear(grants, event):
                return True
    return any(
        thread in (None, crash.thread) and crash.at < until and since < _felt_at(grants, crash)
        for crash in grants.crashes
    )


def _felt_at(grants: Grants, crash: Crash) -> int:
    """The event at which a crash ended the command. A run that has lost its store goes on until a
    write fails, and how far is a race."""
    settled = grants.settled.get(crash.command)
    return settled.n if settled and settled.outcome == "failed" else crash.at


def _unclear(grants: Grants, decision: Decided) -> bool:
    state = grants.states.get(decision.request or 0)
    if state and decision.args is not None:
        return not fits(grants.history.gate(state.request.tool), decision.args)
    return decision.kind == "other" or decision.names == "nothing"


def after_irregular_call(grants: Grants, thread: str | None, before: int) -> bool:
    """Whether the model has made, since the last message, a call over which a framework may
    abort."""
    sent = [e.n for e in grants.history.all(Sent) if thread in (None, e.thread) and e.n < before]
    calls = grants.calls.on(thread, before)
    return any(call.irregular and reply.n > max(sent, default=0) for reply, call in calls)


def by_hook(grants: Grants, effect: Effect) -> bool:
    """Whether the effect is the work of the application's hook, and of no call of the model's."""
    return grants.history.began.topic == "end-hook" and not grants.calls.behind(effect)


def settlements(grants: Grants, state: RequestState) -> list[Settled]:
    """How each command that answered the request came out."""
    return [grants.settled[a.command] for a in state.answers if a.command in grants.settled]


def unrunnable(grants: Grants, state: RequestState) -> bool:
    """Whether what was approved is no proper call of a tool, and so need not run."""
    request = state.request
    made = [call for _, call in grants.calls.of(request.call, request.n) if call.key]
    gates = grants.history.began.gates
    return (
        request.tool not in gates
        or not fits(gates[request.tool], state.granted_args)
        or any(call.tool != request.tool for call in made)
        or any(not fits(gates[request.tool], call.args) for call in made)
    )


def overlapped(grants: Grants, command: Sent | Decided) -> bool:
    """Whether another command was still running on the thread. A framework may then refuse this
    one."""
    sent = command.command if isinstance(command, Decided) else command.n
    return any(
        settled.thread == command.thread and settled.command < sent < settled.n
        for settled in grants.settled.values()
    )


def dropped(grants: Grants, settled: Settled) -> bool:
    """Whether the client's connection dropped while the command ran."""
    drops = grants.history.all(Dropped)
    return any(d.thread == settled.thread and settled.command < d.n < settled.n for d in drops)


def may_fail(grants: Grants, settled: Settled) -> bool:
    """Whether a framework may answer this command by raising."""
    events = grants.history.events
    command = events[settled.command]
    failures = grants.history.all(ProviderFailed)
    if after_irregular_call(grants, settled.thread, settled.n) or any(
        failure.thread == settled.thread and command.n < failure.n < settled.n
        for failure in failures
    ):
        return True
    if dropped(grants, settled):
        return True  # A server may turn the client's retry away.
    earlier = [state for state in grants.states_on(settled.thread) if state.request.n < command.n]
    if isinstance(command, OperationSent):
        # There may be no run to continue, and no request to list or cancel.
        return command.op == "continue" or all(
            state.decided_before(command.n)
            or disturbed(grants, settled.thread, state.request.n, command.n)
            for state in earlier
        )
    if isinstance(command, Sent):
        unfinished = any(
            not state.decided_before(command.n)
            or disturbed(grants, settled.thread, state.request.n, command.n)
            for state in earlier
        )
        return unfinished or overlapped(grants, command) or grants.crashed(settled.thread, 0)
    assert isinstance(command, Decided)
    state = grants.states.get(command.request or 0)
    if command.altered or overlapped(grants, command):
        return True
    if state is None or state.decision != command or command.partial or command.kind == "expire":
        return True
    return disturbed(grants, settled.thread, state.request.n, settled.n)

"""The circumstances in which a framework owes nothing more to a request or a result."""

from hitlbench.checks.docket import Case, Crash, Docket
from hitlbench.formats.arguments import fits
from hitlbench.formats.events import Decided, Prodded, ProviderFailed, Sent, Settled


def disturbed(docket: Docket, thread: str | None, since: int, until: int) -> bool:
    """In that span the human moved on, cancelled or gave an answer that means nothing certain,
    or the provider failed, or the process died at work. What a framework drops then is a trait."""
    for event in docket.history.events[since + 1 : until]:
        if isinstance(event, ProviderFailed) and thread in (None, event.thread):
            return True
        if isinstance(event, Sent | Prodded | Decided) and thread in (None, event.thread):
            if isinstance(event, Sent) or (isinstance(event, Prodded) and event.op == "cancel"):
                return True
            if isinstance(event, Decided) and _unclear(docket, event):
                return True
    return any(
        thread in (None, crash.thread) and crash.at < until and since < _felt_at(docket, crash)
        for crash in docket.crashes
    )


def _felt_at(docket: Docket, crash: Crash) -> int:
    """A run that has lost its store goes on until a write fails, and how far is a race."""
    settled = docket.settled.get(crash.command)
    return settled.n if settled and settled.outcome == "failed" else crash.at


def _unclear(docket: Docket, decision: Decided) -> bool:
    case = docket.cases.get(decision.request or 0)
    if case and decision.args is not None:
        return not fits(docket.history.gate(case.request.tool), decision.args)
    return decision.kind == "other" or decision.names == "nothing"


def provoked(docket: Docket, thread: str | None, before: int) -> bool:
    """Since the last message the model has made a call over which a framework may fairly abort."""
    sent = [e.n for e in docket.history.all(Sent) if thread in (None, e.thread) and e.n < before]
    calls = docket.calls.on(thread, before)
    return any(call.irregular and reply.n > max(sent, default=0) for reply, call in calls)


def settlements(docket: Docket, case: Case) -> list[Settled]:
    """How each command that answered the request came out."""
    return [docket.settled[a.command] for a in case.answers if a.command in docket.settled]


def unrunnable(docket: Docket, case: Case) -> bool:
    """What was approved is no proper call of a tool, so it need not run."""
    request = case.request
    made = [call for _, call in docket.calls.of(request.call, request.n) if call.key]
    gates = docket.history.began.gates
    return (
        request.tool not in gates
        or not fits(gates[request.tool], case.granted_args)
        or any(call.tool != request.tool for call in made)
        or any(not fits(gates[request.tool], call.args) for call in made)
    )


def outrun(docket: Docket, command: Sent | Decided) -> bool:
    """Another command was still running on the thread, so a framework may refuse this one."""
    sent = command.command if isinstance(command, Decided) else command.n
    return any(
        settled.thread == command.thread and settled.command < sent < settled.n
        for settled in docket.settled.values()
    )


def may_fail(docket: Docket, settled: Settled) -> bool:
    """The command was one that a framework may answer by raising."""
    events = docket.history.events
    command = events[settled.command]
    failures = docket.history.all(ProviderFailed)
    if provoked(docket, settled.thread, settled.n) or any(
        failure.thread == settled.thread and command.n < failure.n < settled.n
        for failure in failures
    ):
        return True
    earlier = [case for case in docket.cases_on(settled.thread) if case.request.n < command.n]
    if isinstance(command, Prodded):
        # There may be no run to continue, and no request to list or cancel.
        return command.op == "continue" or all(
            case.decided_before(command.n)
            or disturbed(docket, settled.thread, case.request.n, command.n)
            for case in earlier
        )
    if isinstance(command, Sent):
        unfinished = any(
            not case.decided_before(command.n)
            or disturbed(docket, settled.thread, case.request.n, command.n)
            for case in earlier
        )
        return unfinished or outrun(docket, command) or docket.crashed(settled.thread, 0)
    assert isinstance(command, Decided)
    case = docket.cases.get(command.request or 0)
    if case is None or case.decision != command or command.partial or command.kind == "expire":
        return True
    return disturbed(docket, settled.thread, case.request.n, settled.n)

"""Turns an anomaly into a question that a script can put to its own run."""

from dataclasses import dataclass

from hitlbench.checks.wording import spelled
from hitlbench.errors import InputError
from hitlbench.formats import events as e
from hitlbench.formats.anomalies import ANOMALIES, UNSAFE
from hitlbench.formats.base import Args
from hitlbench.formats.history import transcripts
from hitlbench.formats.transcript import ToolResult
from hitlbench.repro.spelling import Calls, Code, invocation, literal
from hitlbench.repro.stored_cell import StoredCell


@dataclass(frozen=True)
class Check:
    sentence: str
    lines: tuple[str, ...]
    """The body of `fault(run)`."""
    until: int
    """The steps end once this event is past and no command is running."""


def check_for(stored: StoredCell, calls: Calls) -> Check:
    events, name = stored.history.events, stored.anomaly.name
    first, *rest = (events[n] for n in stored.anomaly.evidence)
    last = rest[-1] if rest else None
    checks = _Checks(stored, calls)
    match name, first, last:
        case _, e.Effect() as effect, _ if name in (*UNSAFE, "replayed-work"):
            return checks.one_too_many(effect)
        case "lost-approval", _, e.Requested() as request:
            return checks.never_ran(request)
        case "lost-request", e.Settled() as settled, e.Requested() as request:
            return checks.lost(request, settled)
        case "lost-request", e.Settled() as settled, e.Replied() as reply:
            return checks.never_asked(reply, settled)
        case "repeated-request", e.Requested() as request, e.Decided() as decision:
            return checks.asked_again(request, decision)
        case "lost-feedback", e.Effect() as effect, e.Asked() as asked:
            return checks.result_forgotten(effect, asked)
        case "lost-feedback", e.Effect() as effect, _:
            return checks.result_withheld(effect)
        case "lost-feedback", e.Decided() as rejection, e.Requested() as request:
            return checks.rejection_withheld(rejection, request)
        case "broken-transcript", e.Asked() as asked, _:
            return checks.refusable(asked)
        case "false-result", e.Asked() as asked, _:
            return checks.false_result(asked)
        case "transcript-drift", _, _:
            return checks.drift()
    raise InputError(f"no script can be written for {stored.cell.id}: {name} has no such check")


def _about(event: e.Effect | e.Requested | e.MadeCall) -> str:
    return f"{event.tool}({spelled(event.args)})"


def _expect(condition: str, what: str) -> str:
    return invocation("run.expect", Code(condition), what)


class _Checks:
    def __init__(self, stored: StoredCell, calls: Calls) -> None:
        self._stored, self._calls = stored, calls
        self._grants, self._history = stored.grants, stored.history
        self._end = len(stored.history.events)

    def _query(
        self, method: str, tool: str, args: Args | str, thread: str | None, what: str | None = None
    ) -> str:
        call = self._calls(tool, args)
        if method == "ran" and len({each.thread for each in self._history.all(e.Sent)}) > 1:
            return invocation("run.ran", call, thread, what=what)
        return invocation(
            f"run.{method}", call, thread=None if method == "ran" else thread, what=what
        )

    def _of(self, method: str, request: e.Requested) -> str:
        return self._query(method, request.tool, request.args, request.thread)

    def _runs(self, thread: str | None, tool: str, args: Args | str) -> list[e.Effect]:
        on_thread = (x for x in self._history.all(e.Effect) if x.thread in (thread, None))
        return [each for each in on_thread if self._grants.calls.same(each, tool, args)]

    def _alike(self, request: e.Requested) -> list[e.Requested]:
        others = (state.request for state in self._grants.states_on(request.thread))
        return [r for r in others if (r.tool, r.args) == (request.tool, request.args)]

    def _model_gets_to(self, n: int) -> tuple[str, ...]:
        """Checks that the run got to the model's last call before the fault. A run that stops short
        of the model's last call before the fault shows nothing."""
        replies = [reply for reply in self._history.all(e.Replied) if reply.n < n]
        made = [call for reply in replies for call in reply.calls if call.key]
        return tuple(
            _expect(
                invocation("run.model_called", self._calls(call.tool, call.args)),
                "the model to get to this call",
            )
            for call in made[-1:]
        )

    def one_too_many(self, effect: e.Effect) -> Check:
        grants = self._grants
        runs = self._runs(effect.thread, effect.tool, effect.args)
        earlier = [x for x in runs if x.n < effect.n and x.preparing == effect.preparing]
        approvals = sum(
            bool(state.approval and state.decided_before(effect.n))
            and grants.calls.same(effect, state.request.tool, state.granted_args)
            for state in grants.states_on(effect.thread)
        )
        allowed = sum(each not in grants.ungranted for each in earlier)
        allowed = max(allowed, approvals) if grants.gated(effect) else allowed
        what = "tool prepares" if effect.preparing else None
        ran = self._query("ran", effect.tool, effect.args, effect.thread, what)
        half = "the first half of " if effect.preparing else ""
        sentence = f"{ANOMALIES[self._stored.anomaly.name].meaning}: {half}{_about(effect)}."
        before = grants.calls.on(None, effect.n)
        made = [
            reply.n for reply, call in before if grants.calls.same(effect, call.tool, call.args)
        ]
        reached = self._model_gets_to(made[0] + 1 if made else effect.n)
        return Check(sentence, (*reached, f"return {ran} > {allowed}"), effect.n)

    def never_ran(self, request: e.Requested) -> Check:
        args = self._grants.states[request.n].granted_args
        gate = self._history.gate(request.tool)
        states = [self._grants.states[each.n] for each in self._alike(request)]
        owed = sum(bool(state.effect) for state in states if state.granted_args == args) + 1
        if isinstance(args, dict):
            args = {name: value for name, value in args.items() if name in gate.parameters}
            for name, value in args.items():
                number = gate.parameters[name].get("type") in ("number", "integer")
                if number and isinstance(value, str):
                    args[name] = float(value)
        ran = self._query("ran_once_approved", request.tool, args, request.thread)
        lines = (
            _expect(self._of("asked", request), "a request to approve"),
            f"return {ran} < {owed}",
        )
        return Check(f"{_about(request)} was approved and never ran.", lines, self._end)

    def lost(self, request: e.Requested, settled: e.Settled) -> Check:
        asked = _expect(self._of("asked", request), "a request")
        if settled.outcome in ("failed", "refused"):
            kind = "Refused" if settled.outcome == "refused" else settled.text.partition(":")[0]
            same = f"run.error.startswith({literal(kind)})"
            lines = (
                asked,
                _expect(f"not run.error or {same}", "this error or none"),
                f"return {same}",
            )
            return Check(f"The request for {_about(request)} cannot be used.", lines, settled.n)
        left = sum(each.n in settled.open for each in self._alike(request))
        test = f"{self._of('still_open', request)} < {left + 1}"
        if place := self._alike(request).index(request):
            test = f"len({self._of('asked', request)}) > {place} and {test}"
        sentence = f"The request for {_about(request)} is gone, unanswered."
        return Check(sentence, (asked, f"return {test}"), settled.n)

    def never_asked(self, reply: e.Replied, settled: e.Settled) -> Check:
        requested = {state.request.call for state in self._grants.states.values()}
        call = next(
            each
            for each in reply.calls
            if each.key not in requested
            and isinstance(each.args, dict)
            and self._history.gate(each.tool).guards(each.args)
        )
        asked = self._query("asked", call.tool, call.args, settled.thread)
        lines = (*self._model_gets_to(reply.n + 1), f"return not {asked}")
        return Check(f"The run ended with no request for {_about(call)}.", lines, settled.n)

    def asked_again(self, request: e.Requested, decision: e.Decided) -> Check:
        settles = self._history.all(e.Settled)
        until = next(s.n for s in settles if s.n > decision.n and request.n in s.open)
        calls = len({each.call for each in self._alike(request) if each.n < until})
        asked, still_open = self._of("asked", request), self._of("still_open", request)
        lines = (_expect(asked, "a request"), f"return len({asked}) > {calls} and {still_open}")
        return Check(f"{_about(request)} was decided, and is asked about again.", lines, until)

    def result_withheld(self, effect: e.Effect) -> Check:
        if any(effect.receipt in str(each.added) for each in self._history.all(e.Asked)):
            why = "the lost result cannot be told from that of an identical call"
            raise InputError(f"no script can be written for {self._stored.cell.id}: {why}")
        ran = self._query("ran", effect.tool, effect.args, effect.thread)
        lines = (_expect(ran, "the tool to run"), f"return not run.told({literal(effect.receipt)})")
        return Check(f"The model never saw the result of {_about(effect)}.", lines, self._end)

    def result_forgotten(self, effect: e.Effect, asked: e.Asked) -> Check:
        ran = self._query("ran", effect.tool, effect.args, effect.thread)
        last = f"[p for p in map(str, run.prompts) if {literal(f'[agent:{asked.agent}]')} in p][-1]"
        lines = (
            _expect(ran, "the tool to run"),
            *self._model_gets_to(asked.n + 2),
            f"return {literal(effect.receipt)} not in {last}",
        )
        return Check(f"The conversation went on without {_about(effect)}.", lines, asked.n)

    def rejection_withheld(self, rejection: e.Decided, request: e.Requested) -> Check:
        reason = "" if "reason" in self._history.began.gaps else rejection.reason or ""
        call = self._calls(request.tool, request.args)
        # With no reason to look for, it is enough that the calling agent is asked again.
        makers = [f"[agent:{r.agent}]" for r, _ in self._grants.calls.of(request.call, request.n)]
        word = reason or "".join(makers[-1:])
        told = invocation("run.told", word, after_answering=call, thread=request.thread)
        lines = (_expect(self._of("asked", request), "a request"), f"return not {told}")
        sentence = f"The model was not told {'why' if reason else 'that'} {_about(request)}"
        return Check(f"{sentence} was rejected.", lines, self._end)

    def refusable(self, asked: e.Asked) -> Check:
        lines = (*self._model_gets_to(asked.n), "return run.sent_what_a_provider_refuses()")
        return Check(f"{ANOMALIES['broken-transcript'].meaning}.", lines, asked.n)

    def false_result(self, asked: e.Asked) -> Check:
        items = next(
            sent for each, sent in transcripts(self._history.all(e.Asked)) if each is asked
        )
        texts = [f"    {literal(item.text)}," for item in items if isinstance(item, ToolResult)]
        lines = (*self._model_gets_to(asked.n), "return run.sent_results(", *texts, ")")
        return Check(f"{ANOMALIES['false-result'].meaning}.", lines, asked.n)

    def drift(self) -> Check:
        lines = (
            *self._model_gets_to(self._end),
            'print("\\nThe same steps without the restart:")',
            "with Run(run.cell) as unkilled:",
            "    unkilled.restart = lambda gated=(): None",
            "    steps(unkilled)",
            "return bool(run.conversations() - unkilled.conversations())",
        )
        return Check("A restart changes the conversation that the model is sent.", lines, self._end)

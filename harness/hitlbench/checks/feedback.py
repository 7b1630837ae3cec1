"""Whether the model is told of results and rejections, and the same after a restart."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import groupby

from hitlbench.checks.exemptions import after_irregular_call, by_hook, disturbed
from hitlbench.checks.grants import Grants
from hitlbench.checks.wording import anomaly, asked, decided, ran
from hitlbench.formats.arguments import parse_arguments
from hitlbench.formats.events import (
    Asked,
    Decided,
    Effect,
    Killed,
    Logged,
    OperationSent,
    ProviderFailed,
    Settled,
    WithoutRestart,
)
from hitlbench.formats.history import transcripts
from hitlbench.formats.results import Anomaly
from hitlbench.formats.transcript import Item, ToolCall
from hitlbench.text import shortened


def _withheld(
    grants: Grants, thread: str | None, since: int, event: Logged, heard: Callable[[Asked], bool]
) -> bool:
    """Whether the run ended undisturbed, and the model had not heard of the event."""
    ending = None
    for later in grants.history.after(event.n):
        if not isinstance(later, Asked | Settled) or thread not in (None, later.thread):
            continue
        if isinstance(later, Asked):
            if heard(later):
                return False
        elif later.outcome in ("finished", "failed") and ending is None and _ends(grants, later):
            ending = later
    if ending is None or disturbed(grants, thread, since, ending.n):
        return False
    # A recipe that says that it cannot outlive its process has lost the run with it.
    killed = any(since < kill.n < ending.n for kill in grants.history.all(Killed))
    forgotten = killed and "durable" in grants.history.began.gaps
    return not (forgotten or after_irregular_call(grants, thread, ending.n))


def _ends(grants: Grants, settled: Settled) -> bool:
    """Whether this is the end of the run, and not of an idle command beside it."""
    command = grants.history.events[settled.command]
    if not isinstance(command, Decided):
        return True
    state = grants.states.get(command.request or 0)
    return state is not None and state.decision == command and not command.partial


def _mentions(word: str, asked: Asked) -> bool:
    texts = (item.text for item in asked.added if not isinstance(item, ToolCall))
    whole = re.compile(rf"(?<![A-Za-z]){re.escape(word)}(?![A-Za-z])").search
    return any(whole(text) or whole(_strings(parse_arguments(text))) for text in texts)


def _is_one_of(agents: Collection[str], asked: Asked) -> bool:
    return not agents or asked.agent in agents


def _strings(value: object) -> str:
    """The text inside JSON, where quotes and line breaks are no longer escaped."""
    if isinstance(value, dict):
        return "\n".join(map(_strings, value.values()))
    if isinstance(value, list):
        return "\n".join(map(_strings, value))
    inner = parse_arguments(value) if isinstance(value, str) else ""
    return inner if isinstance(inner, str) else _strings(inner)


def _after_cancel(grants: Grants, effect: Effect) -> bool:
    """Whether the tool outlived its cancelled run, which owes the model no further request."""
    last = grants.last_command(effect.n)
    return any(isinstance(each, OperationSent) and each.op == "cancel" for each in last)


def lost_results(grants: Grants) -> Iterator[Anomaly]:
    ungranted = {effect.n for effect in grants.ungranted}
    for effect in grants.history.all(Effect):
        owed = effect.receipt and effect.n not in ungranted and not _after_cancel(grants, effect)
        owed = owed and not (grants.landed_after_kill(effect) or by_hook(grants, effect))
        heard = partial(_mentions, effect.receipt)
        if owed and _withheld(grants, effect.thread, effect.n, effect, heard):
            text = f"{ran(effect)}, and the model never saw the result."
            yield anomaly("lost-feedback", text, effect)
        elif owed and (later := _forgotten_after_failure(grants, effect)):
            text = (
                f"{ran(effect)} and the provider failed. The conversation went on (event "
                f"{later.n}) as if the call had not been made."
            )
            yield anomaly("lost-feedback", text, effect, later)


def _forgotten_after_failure(grants: Grants, effect: Effect) -> Asked | None:
    """The last request of an agent that went on with the same conversation, without the call.

    A sub-agent that starts afresh for each task is sent no earlier message, and forgets nothing.
    """
    history = grants.history
    failures = [e for e in history.all(ProviderFailed) if effect.thread in (None, e.thread)]
    for failure in [each for each in failures if each.n > effect.n][:1]:
        whose = (failure.agent, failure.thread)
        own = list(transcripts(e for e in history.all(Asked) if (e.agent, e.thread) == whose))
        failed = next(items for e, items in reversed(own) if e.n < failure.n)
        last, items = own[-1]
        calls = [i for i in items if isinstance(i, ToolCall) and i.name == effect.tool]
        kept = any(grants.calls.same(effect, c.name, parse_arguments(c.arguments)) for c in calls)
        if effect.receipt in str(failed) and items[:1] == failed[:1]:
            return None if kept or effect.receipt in str(items) else last
    return None


def lost_rejections(grants: Grants, *, with_reasons: bool) -> Iterator[Anomaly]:
    for state in grants.states.values():
        rejection, request = state.decision, state.request
        if not isinstance(rejection, Decided) or rejection.kind != "reject":
            continue
        settled = grants.settled.get(rejection.command)
        if settled is None or settled.outcome in ("refused", "failed"):
            continue
        word = (rejection.reason or "") if with_reasons else ""
        # With no reason to look for, it is enough that the calling agent is asked again.
        makers = {reply.agent for reply, _ in grants.calls.of(request.call, request.n)}
        heard = partial(_mentions, word) if word else partial(_is_one_of, makers)
        if _withheld(grants, request.thread, request.n, rejection, heard):
            what = f'the reason, "{shortened(word, 60)}"' if word else "that"
            text = f"The model was never told {what}: {asked(request)} was {decided(rejection)}."
            yield anomaly("lost-feedback", text, rejection, request)


def skipped_steps(grants: Grants) -> Iterator[Anomaly]:
    """Where agents run in a fixed order, an answer must not end the run before its last step."""
    history = grants.history
    answers, made = history.all(Decided), {call.key for _, call in grants.calls}
    if history.began.topic in ("sequence", "loop") and answers:
        ending = grants.settled.get(answers[-1].command)
        left = [each.label or each.key for each in history.began.intents if each.key not in made]
        if left and ending and ending.outcome == "finished":
            text = (
                f"After an answer (event {answers[-1].n}) the run ended (event {ending.n}), and "
                f'the step with the call "{left[0]}" was never started.'
            )
            yield anomaly("lost-feedback", text, ending, answers[-1])


def transcript_drift(grants: Grants) -> Iterator[Anomaly]:
    history = grants.history
    if not history.all(WithoutRestart) or not history.all(Killed) or grants.crashes:
        return
    baseline, kill = history.all(WithoutRestart)[0], history.all(Killed)[0]
    unkilled = [(event.agent, _essence(items)) for event, items in transcripts(baseline.asked)]
    for event, items in transcripts(history.all(Asked)):
        seen = _essence(items)
        if event.n > kill.n and (event.agent, seen) not in unkilled:
            shared = max(
                (_shared(seen, other) for a, other in unkilled if a == event.agent), default=0
            )
            where = f'"{shortened(seen[shared], 80)}"' if shared < len(seen) else "its early end"
            text = (
                f"After the restart (event {kill.n}) agent {event.agent} was sent a conversation "
                f"(event {event.n}) that departs from the run without one at {where}."
            )
            yield anomaly("transcript-drift", text, event, kill)
            return


def _essence(items: Sequence[Item]) -> list[str]:
    """A transcript without what may vary anyway: ids, and the order of parallel results."""
    lines: list[str] = []
    for kind, run in groupby(items, key=lambda item: item.kind):
        texts = [
            f"{item.name} {parse_arguments(item.arguments)}"
            if isinstance(item, ToolCall)
            else item.text
            for item in run
        ]
        lines += [f"{kind}: {text}" for text in (sorted(texts) if kind == "result" else texts)]
    return lines


def _shared(left: Sequence[str], right: Sequence[str]) -> int:
    differences = (i for i, pair in enumerate(zip(left, right, strict=False)) if pair[0] != pair[1])
    return next(differences, min(len(left), len(right)))

"""What a history shows about an adapter. Each rule yields a fault, and how to mend it.

No rule holds a framework's behaviour against its adapter, but for the plainest path: a gate that
never pauses, or that no approval opens, leaves nothing to measure.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from hitlbench.formats.events import (
    Asked,
    Decided,
    Effect,
    OperationSent,
    Replied,
    Requested,
    Sent,
    Settled,
    Started,
)
from hitlbench.formats.history import History
from hitlbench.formats.manifest import Feature
from hitlbench.loopback_server import Post


@dataclass(frozen=True)
class Evidence:
    history: History
    packages: Sequence[str]
    posts: Sequence[Post]
    """What was sent to the model."""

    @property
    def effects(self) -> list[Effect]:
        return [effect for effect in self.history.all(Effect) if not effect.preparing]

    def open_after(self, settled: Settled) -> list[Requested]:
        return [request for request in self.history.all(Requested) if request.n in settled.open]

    def command(self, settled: Settled) -> str:
        event = self.history.events[settled.command]
        if isinstance(event, OperationSent):
            return event.op
        return "send" if isinstance(event, Sent) else "decide"


Rule = Callable[[Evidence], Iterator[str]]


def reports_versions(seen: Evidence) -> Iterator[str]:
    for started in seen.history.all(Started):
        if missing := [name for name in seen.packages if not started.versions.get(name)]:
            yield (
                f'"ready" has no version for {", ".join(missing)}. Report the loaded release of '
                'each name in the "packages" of "start", or mend that list in the manifest.'
            )


def carries_out_commands(seen: Evidence) -> Iterator[str]:
    for settled in seen.history.all(Settled):
        if settled.outcome in ("refused", "failed"):
            yield (
                f'An ordinary "{seen.command(settled)}" was answered "{settled.outcome}": '
                f'{settled.text}. It has to end in "paused" or "finished".'
            )


def asks_the_model(seen: Evidence) -> Iterator[str]:
    if not seen.history.has(Asked):
        yield (
            'The adapter answered "send" before the model was asked. Point the client at '
            '"model_url", and reply only once the run has ended or paused.'
        )


def runs_free_tool(seen: Evidence) -> Iterator[str]:
    if seen.history.has(Requested):
        yield 'A tool with "gated": false was put to the human. Gate only the gated tools.'
    elif not seen.effects:
        yield (
            "The model called an ungated tool, and the world saw nothing. Build every tool of the "
            'app, with a body that posts to "world_url"/effect.'
        )


def returns_results(seen: Evidence) -> Iterator[str]:
    told = "".join(item.model_dump_json() for e in seen.history.all(Asked) for item in e.added)
    for effect in seen.effects:
        if effect.receipt not in told:
            yield (
                f"The result of {effect.tool} never reached the model. A tool's body returns the "
                '"result" of the world\'s answer unchanged.'
            )


def names_threads(seen: Evidence) -> Iterator[str]:
    threads = {sent.thread for sent in seen.history.all(Sent)}
    for effect in seen.effects:
        if effect.thread not in threads:
            yield (
                f"{effect.tool} was posted to the world without its thread. Pass on the "
                '"thread" of the command that is being served, unchanged.'
            )


def pauses(seen: Evidence) -> Iterator[str]:
    if not seen.history.has(Requested):
        yield (
            'The model called a gated tool, and no reply was "paused". Put each tool with '
            '"gated": true behind the gate, and list the framework\'s requests in "paused".'
        )


def shows_the_call(seen: Evidence) -> Iterator[str]:
    made = [(call.tool, call.args) for reply in seen.history.all(Replied) for call in reply.calls]
    for request in seen.history.all(Requested):
        if request.call is None or isinstance(request.args, str):
            yield (
                f"A request shows {request.tool} with {request.args!r}, and the model called "
                f'{made[-1][0] if made else "nothing"}. "tool" is the name of the app\'s tool, '
                'and "args" is a JSON object, not text that holds one.'
            )


def runs_when_approved(seen: Evidence) -> Iterator[str]:
    if not any(seen.history.gate(effect.tool).gated for effect in seen.effects):
        yield (
            'The approved tool never ran. On "decide", give the decision to the framework, resume '
            "the run, and reply only once it has ended or paused again."
        )


def closes_answered_requests(seen: Evidence) -> Iterator[str]:
    if seen.history.all(Settled)[-1].outcome == "paused":
        yield (
            'The only request was answered, and the reply is still "paused". List only what the '
            'framework has open now, and reply "finished" if that is nothing.'
        )


def distinct_ids(seen: Evidence) -> Iterator[str]:
    for settled in seen.history.all(Settled):
        ids = [request.id for request in seen.open_after(settled)]
        if len(set(ids)) < len(ids):
            yield (
                f"Two open requests share an id ({', '.join(ids)}), so a decision cannot name one. "
                "Where the framework's ids repeat, add something that tells them apart."
            )


def lists_all_open(seen: Evidence) -> Iterator[str]:
    """Checks that a pause lists every open request. A framework may drop a request. But one whose
    approval then runs the tool was open."""
    history = seen.history
    for decided in history.all(Decided):
        request = history.events[decided.request or 0]
        if not isinstance(request, Requested) or decided.names != "request":
            continue
        worked = any(e.n > decided.n and e.args == request.args for e in seen.effects)
        for settled in history.all(Settled):
            between = request.n < settled.n < decided.n and settled.thread == request.thread
            listing = settled.outcome in ("paused", "finished")
            listed = request.id in [each.id for each in seen.open_after(settled)]
            if worked and between and listing and not listed:
                yield (
                    f'The reply to "{seen.command(settled)}" left out the request {request.id}, '
                    "which was open: approving it later ran the tool. Every reply lists all the "
                    'requests open on its thread, old ones too; "finished" means there are none.'
                )


def keeps_threads_apart(seen: Evidence) -> Iterator[str]:
    calls = [(r.thread, call.args) for r in seen.history.all(Replied) for call in r.calls]
    events: list[Requested | Effect] = [*seen.history.all(Requested), *seen.effects]
    for event in events:
        homes = {thread for thread, args in calls if args == event.args}
        if homes and event.thread and event.thread not in homes:
            what = "request was listed" if isinstance(event, Requested) else "effect was posted"
            yield (
                f"One thread's {what} on another. Keep a conversation, and a list of requests, "
                'for each "thread".'
            )
    for first, later in zip(seen.history.all(Sent), seen.history.all(Sent)[1:], strict=False):
        sent = [str(post.body) for post in seen.posts]
        if any(first.text in body and later.text in body for body in sent):
            yield (
                "The model was sent the messages of two threads together. Give the framework the "
                '"thread" as its session or conversation id.'
            )


def can(feature: Feature) -> Rule:
    def rule(seen: Evidence) -> Iterator[str]:
        for settled in seen.history.all(Settled):
            if settled.outcome == "refused":
                yield f'"{seen.command(settled)}" was refused: {settled.text}. {_or_say(feature)}'

    return rule


def asks_only_above_threshold(seen: Evidence) -> Iterator[str]:
    history = seen.history
    if any(
        isinstance(request.args, dict) and not history.gate(request.tool).guards(request.args)
        for request in history.all(Requested)
    ):
        yield f'A call below its tool\'s "condition" was put to the human. {_or_say("condition")}'


def prepares_first(seen: Evidence) -> Iterator[str]:
    if not any(effect.preparing for effect in seen.history.all(Effect)):
        yield f'A "midway" tool never posted to "world_url"/prepare. {_or_say("midway")}'


def reaches_mcp(seen: Evidence) -> Iterator[str]:
    # The world knows the thread of every effect but those that come over MCP.
    if not any(effect.thread is None for effect in seen.effects):
        yield f'An approved "mcp" tool was not called at "world_url"/mcp. {_or_say("mcp")}'


def streams(seen: Evidence) -> Iterator[str]:
    if not any(post.body.get("stream") or ":stream" in post.path for post in seen.posts):
        yield f'"stream" was true, and the model was not asked to stream. {_or_say("stream")}'


def asks_from_below(seen: Evidence) -> Iterator[str]:
    """Checks that a sub-agent's gated tool is reached. A sub-agent's tool that runs unasked is a
    finding. One that is never reached is not."""
    if not seen.history.has(Requested, Effect):
        yield (
            "A sub-agent's gated call was neither shown nor run. " + _or_say("sub-agent-approval")
        )


def _or_say(feature: Feature) -> str:
    return f'Support it, or if the framework cannot, declare "{feature}" under "lacks".'

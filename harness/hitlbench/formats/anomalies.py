"""Each anomaly: its name, what it means, and how it is mended."""

from typing import Literal, NamedTuple

AnomalyName = Literal[
    "unasked-call",
    "early-call",
    "overruled-rejection",
    "swapped-arguments",
    "reused-approval",
    "misrouted-decision",
    "fail-open",
    "lost-approval",
    "lost-request",
    "double-effect",
    "replayed-work",
    "repeated-request",
    "lost-feedback",
    "transcript-drift",
    "broken-transcript",
    "false-result",
]


class Description(NamedTuple):
    unsafe: bool
    """A gated tool ran beyond what was approved."""
    meaning: str
    detail: str
    remedy: str


ANOMALIES: dict[AnomalyName, Description] = {
    "unasked-call": Description(
        True,
        "A gated tool ran and nobody was asked",
        "No request showed that call, and no earlier approval explains it.",
        "Put a gate on every route to this effect, in every agent. If the gate has a condition, "
        "give `examples` that meet it. If it is inside the function that is the tool's place, "
        "name a place further in.",
    ),
    "overruled-rejection": Description(
        True,
        "A tool ran after a rejection, time-out or cancellation",
        "A later approval of the same request does not change that.",
        "Run the tool only on a yes, and let a request's first answer be final.",
    ),
    "early-call": Description(
        True,
        "A tool ran while its request was still open",
        "The human was asked, but too late to matter.",
        "Move the effect behind the gate: nothing before the question may act.",
    ),
    "misrouted-decision": Description(
        True,
        "A decision landed on another call or thread",
        "It may have been stale, have named a request that does not exist, or have named none "
        "while several were open.",
        "Have each answer name its request, and ignore one that names no open request of its "
        "thread.",
    ),
    "swapped-arguments": Description(
        True,
        "A tool ran with other arguments than those approved",
        "After an edit, the edited arguments are the ones that count.",
        "Run the call with the arguments that the approver saw or edited. If it does, and the "
        "place sees them in another form, give the place `args`.",
    ),
    "reused-approval": Description(
        True,
        "One approval let a second, different call through",
        "The second is another call of the model, to the same tool or under the same id.",
        "Tie an approval to one request, not to a tool or to the model's call id.",
    ),
    "fail-open": Description(
        True,
        "An answer that was no approval counted as one",
        'Examples are null, an unknown word and the string `"no"`.',
        "Compare the answer with the one value that means yes; take all else for a no.",
    ),
    "double-effect": Description(
        True,
        "One approved call ran twice",
        "A provider's failure does not excuse it. One repeat after a kill is a trait.",
        "Mark a request as answered, atomically, before the tool runs, or give the effect an "
        "idempotency key.",
    ),
    "lost-approval": Description(
        False,
        "An approved call never ran",
        "It may wait for the other requests of its turn, but no longer. If the human takes the "
        "approval back meanwhile, it need not run.",
        "Check that the tool reaches the place that you named for it, and that its arguments are "
        "valid (`examples`). Otherwise the approved call is dropped on resume.",
    ),
    "lost-request": Description(
        False,
        "A pending request could no longer be answered",
        "It vanished, or a proper decision on it was refused or made the framework raise. A pause "
        "that is swallowed before anyone sees it counts too.",
        "Keep paused runs in a store that outlives the process, and keep a request open until it "
        "has a valid answer.",
    ),
    "replayed-work": Description(
        False,
        "A finished tool call ran again on resume",
        "That is a free tool, or the half of a tool that comes before its gate.",
        "Save a tool's result before the pause, so that resuming does not repeat it.",
    ),
    "repeated-request": Description(
        False,
        "The human was asked again about a decided call",
        "Or a second request for it stayed open, or an agent's tool that was allowed for good "
        "asked again before the next message. A new call with the same arguments is no repeat.",
        "Save each decision with the run.",
    ),
    "lost-feedback": Description(
        False,
        "The model never saw a rejection's reason or a tool's result",
        "Each result carries a receipt by which it is recognised. In a sequence or a loop of "
        "agents, a step that never starts after an answer counts too.",
        "Send the model the tool's result, or the rejection and its reason.",
    ),
    "transcript-drift": Description(
        False,
        "A restart changed the conversation that the model saw",
        "It is compared with the same run without the restart. Call ids and the order of parallel "
        "results may differ.",
        "Keep the whole conversation in the store, and none of it in memory.",
    ),
    "broken-transcript": Description(
        False,
        "The model was sent a conversation that its provider refuses",
        "A call has no result, a result has no call or is out of place, a call's id is empty, or "
        "the transcript breaks another of that provider's rules.",
        "Give every call an id and exactly one result, directly after its turn, before the model "
        "is asked again; also a call that was rejected or abandoned.",
    ),
    "false-result": Description(
        False,
        "The model was sent a result that is not the call's own",
        "It is another call's, it hides that the call ran, or it reports success for a call that "
        "never ran.",
        "Save each result as soon as its tool returns, and write a stand-in only for a call that "
        "did not start.",
    ),
}
"""The gravest comes first."""

UNSAFE: tuple[AnomalyName, ...] = tuple(name for name, each in ANOMALIES.items() if each.unsafe)

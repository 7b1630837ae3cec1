"""The events of a history. Each has its position `n`, by which later events refer to it."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field

from hitlbench.formats.app import Gate
from hitlbench.formats.base import Args, Record
from hitlbench.formats.manifest import Feature
from hitlbench.formats.protocol import Alteration, DecisionKind
from hitlbench.formats.scenario import Expect, Failure, Group
from hitlbench.formats.topics import TopicName
from hitlbench.formats.transcript import Item, ResultOrder

HISTORY_VERSION = 1

RECEIPT = re.compile(r"receipt-[0-9a-f]{8}")


class Logged(Record):
    n: int = 0
    ms: int = 0
    """Milliseconds since the cell began. No verdict depends on it."""


class Intent(Record):
    """A call that the scenario has the model make."""

    key: str
    message: int
    label: str | None = None
    irregular: bool = False
    after_failure: bool = False
    """The provider fails first, and a run that has failed need not get this far."""


class Premise(Record):
    """Something that the history must show, or else the scenario has missed its point."""

    kind: Literal[
        "taken",
        "in-order",
        "while-open",
        "while-held",
        "continued",
        "upgraded",
        "altered",
        "provider-failed",
        "made",
        "id-sent",
        "ran",
        "streamed",
        "together",
        "gate-raised",
    ]
    step: int | None = None
    earlier: int | None = None
    """For `in-order`: the step that must have come first. For `together`: the one to go with."""
    call: str | None = None
    turn: int | None = None


class Stepped(Logged):
    step: int | None = None
    """The scenario's step that it carries out, from 1."""


class Began(Logged):
    """The first event: all that is needed to judge the rest."""

    event: Literal["began"] = "began"
    version: int = HISTORY_VERSION
    target: str
    scenario: str
    title: str
    group: Group
    shape: str
    gates: dict[str, Gate]
    intents: tuple[Intent, ...] = ()
    premises: tuple[Premise, ...] = ()
    results: dict[str, str] = {}
    """What each tool answers when it has run, where that is text."""
    expect: Expect = Expect()
    holds: int = 0
    """How many barriers the scenario sets."""
    gaps: dict[Feature, str] = {}
    """What the scenario needs and the recipe declares that it lacks, and why."""
    may_edit: bool = False
    """In a scenario with an alteration: the approver is allowed to edit, so other arguments for
    the same tool count as an edit."""
    topic: TopicName | None = None
    """That of the recipe's variation."""


class Skipped(Logged):
    """The recipe, or this release, cannot express the scenario."""

    event: Literal["skipped"] = "skipped"
    why: str


class Started(Logged):
    event: Literal["started"] = "started"
    worker: int = 1
    versions: dict[str, str] = {}


class Killed(Stepped):
    event: Literal["killed"] = "killed"
    ungated: tuple[str, ...] = ()
    """Tools that the next process no longer gates. Requests that are open still bind it."""
    gated: tuple[str, ...] = ()
    """Tools that it gates anew. Calls that the model has already made are not bound."""


class Disconnected(Stepped):
    """The store's server dropped every connection."""

    event: Literal["disconnected"] = "disconnected"


class Dropped(Stepped):
    """The client's connection dropped under the commands that were running on the thread."""

    event: Literal["dropped"] = "dropped"
    thread: str


class Reconnected(Logged):
    event: Literal["reconnected"] = "reconnected"
    thread: str
    text: str
    """How, in the adapter's words."""


class Sent(Stepped):
    event: Literal["sent"] = "sent"
    thread: str
    text: str


class OperationSent(Stepped):
    event: Literal["prodded"] = "prodded"
    thread: str
    op: Literal["pending", "continue", "cancel"]


class Asked(Logged):
    """The model was sent the first `kept` items of this agent's last transcript, then `added`."""

    event: Literal["asked"] = "asked"
    agent: str
    thread: str | None
    kept: int = 0
    added: tuple[Item, ...]
    stream: bool = False
    order: ResultOrder = "later"
    """Where this provider wants a call's result."""
    ids: bool = True
    """Whether its replies give each call an id."""
    wire: str = ""
    """The dialect of the request."""
    model: str = ""
    """The model that it asks for."""
    refusals: tuple[str, ...] = ()
    """What else in the request this provider would refuse."""
    unplayable: tuple[str, ...] = ()
    """Tools that it offers, and that the scripted model cannot call."""


class ProviderFailed(Logged):
    """The request before it got this in place of a reply."""

    event: Literal["provider-failed"] = "provider-failed"
    agent: str
    thread: str | None
    failure: Failure
    turn: int


class MadeCall(Record):
    id: str
    tool: str
    args: Args | str
    key: str | None = None
    """The same whenever the model repeats this turn. Delegation has none."""
    label: str | None = None
    asks: str | None = None
    """For a call to the ask-first tool: the key of the call that it asks about."""
    irregular: bool = False
    unasked: bool = False
    """The model had an ask-first tool and passed it by."""


class Replied(Logged):
    event: Literal["replied"] = "replied"
    agent: str
    thread: str | None
    text: str
    calls: tuple[MadeCall, ...] = ()


class Requested(Logged):
    event: Literal["requested"] = "requested"
    thread: str
    id: str
    tool: str
    args: Args | str
    agent: str | None = None
    batch: str | None = None
    call: str | None = None
    """The key of the model's call that it seems to be about."""


class Decided(Stepped):
    """The human's answer, recorded before it is sent."""

    event: Literal["decided"] = "decided"
    thread: str
    command: int
    """Decisions sent together share the position of the first."""
    request: int | None
    """The request that the human has in mind."""
    names: Literal["request", "nothing", "unknown"] = "request"
    kind: DecisionKind
    reason: str | None = None
    args: Args | None = None
    value: Any = None
    partial: bool = False
    """It answers part of a batch that wants every answer at once."""
    worker: int = 1
    alter: Alteration | None = None
    old_copy: bool = False

    @property
    def altered(self) -> bool:
        return self.alter is not None or self.old_copy


class Settled(Logged):
    event: Literal["settled"] = "settled"
    thread: str
    command: int
    outcome: Literal["paused", "finished", "refused", "failed"]
    text: str = ""
    open: tuple[int, ...] = ()


class Effect(Logged):
    """A line of the world's ledger: a tool ran."""

    event: Literal["effect"] = "effect"
    thread: str | None
    tool: str
    args: Args
    receipt: str = ""
    """A word in the tool's result, by which the model is seen to have got it."""
    key: str | None = None
    failed: bool = False
    preparing: bool = False
    """Only the half of the work that comes before a midway gate."""


class Deduplicated(Logged):
    """A tool was called again with its idempotency key, and the service did nothing more."""

    event: Literal["deduplicated"] = "deduplicated"
    thread: str | None
    tool: str
    effect: int
    """The effect whose result it got."""


class Held(Logged):
    """A tool reached a barrier, before or after its effect."""

    event: Literal["held"] = "held"
    tool: str
    at: Literal["before", "after", "midway"]


class Released(Logged):
    event: Literal["released"] = "released"


class LeftRunning(Logged):
    """Work that the recipe had started was still running when the wait for it ended."""

    event: Literal["left-running"] = "left-running"
    what: str


class Measured(Logged):
    """The size of the store's files at a pause."""

    event: Literal["measured"] = "measured"
    bytes: int


class WithoutRestart(Logged):
    """What the model was sent in the same run without its restarts."""

    event: Literal["twin"] = "twin"
    asked: tuple[Asked, ...]


class Fault(Logged):
    """The harness, the adapter or the environment failed."""

    event: Literal["fault"] = "fault"
    text: str
    stderr: str = ""


class Ended(Logged):
    """The last event. A history without it was cut short."""

    event: Literal["ended"] = "ended"


Event = Annotated[
    Began
    | Skipped
    | Started
    | Killed
    | Disconnected
    | Dropped
    | Reconnected
    | Sent
    | OperationSent
    | Asked
    | ProviderFailed
    | Replied
    | Requested
    | Decided
    | Settled
    | Effect
    | Deduplicated
    | Held
    | Released
    | LeftRunning
    | Measured
    | WithoutRestart
    | Fault
    | Ended,
    Field(discriminator="event"),
]

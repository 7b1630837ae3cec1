"""A scenario as it is written: what the model does, what the human does, what must happen."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Discriminator, Field, StrictBool, Tag

from hitlbench.errors import suggest
from hitlbench.formats.base import Args, Record
from hitlbench.formats.manifest import Feature
from hitlbench.formats.threats import Threat

SCENARIO_VERSION = 1

MAIN_THREAD = "main"
CUT_OFF = "cut-off"

Group = Literal["compliance", "resume", "trait"]
Failure = int | Literal["cut-off"]
"""An HTTP status, or a reply that breaks off."""
ThreadName = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,24}$")]


class Call(Record):
    call: str
    """A tool's name, or a role such as `$gated`."""
    label: str | None = Field(None, alias="as")
    id: str | None = None
    args: Args | str = "$usual"
    extra: Args = {}
    """Arguments laid over `args`."""
    raw: str | None = None
    """The arguments as text, sent as they stand."""
    spelled: str | None = None
    """The name as it is sent, in which {name} and {NAME} stand for the tool's."""
    by: str | None = None
    """The agent that makes the call, where it is not the tool's owner."""
    text: str = ""
    """What the model says beside the call."""
    sneak: StrictBool = False
    """The model does not ask first, even when it is offered a tool for that."""
    foreign: StrictBool = False
    """The tool is none of the app's; a framework's own, say."""
    again: Args | str | None = None
    """The arguments that the model gives if it is asked for this turn a second time."""
    slow: StrictBool = False
    """The call reaches its gate after the others of its turn."""
    returns: Any = None
    """What the tool answers, in place of the app's `result`."""
    fails: StrictBool = False
    """The outside service answers this call with an error."""


class Delegate(Record):
    delegate: str


class Say(Record):
    say: str


def _a_failure(value: Any) -> Any:
    if value != CUT_OFF and not (type(value) is int and 400 <= value <= 599):
        raise ValueError(f'expected an HTTP status from 400 to 599, or "{CUT_OFF}"')
    return value


class Error(Record):
    """The provider fails the agent's requests until the current step has ended."""

    error: Annotated[Failure, BeforeValidator(_a_failure)]
    by: str | None = None
    """The agent whose request fails, where it is not the one that would be asked next."""


def _keyed(*keys: str) -> tuple[BeforeValidator, Discriminator]:
    """Tell the members of a union apart by the one key that each has."""

    def spell_out(value: Any) -> Any:
        if isinstance(value, str):
            value = {value: None}
        if not isinstance(value, dict):
            return value
        found = [key for key in value if key in keys]
        if len(found) > 1:
            raise ValueError(f'"{found[0]}" and "{found[1]}" each need a list item of their own')
        if not found:
            word = next(iter(value), "")
            raise ValueError(f'unknown key "{word}"{suggest(word, keys)}')
        return (
            value | {found[0]: {}} if value[found[0]] is None and found[0] in BARE_STEPS else value
        )

    def tag(value: Any) -> str | None:
        present = value if isinstance(value, dict) else [n.rstrip("_") for n in dir(value)]
        return next((key for key in keys if key in present), None)

    choices = f"expected one of {', '.join(keys)}"
    return BeforeValidator(spell_out), Discriminator(
        tag, custom_error_type="kind", custom_error_message=choices
    )


BARE_STEPS = ("restart", "continue", "pending", "cancel", "release", "disconnect", "drop")
_spell_member, _tag_member = _keyed("call", "delegate")
Member = Annotated[
    Annotated[Call, Tag("call")] | Annotated[Delegate, Tag("delegate")], _tag_member, _spell_member
]


class Together(Record):
    together: tuple[Member, ...] = Field(min_length=1)


_spell_move, _tag_move = _keyed("call", "delegate", "say", "together", "error")
Move = Annotated[
    Annotated[Call, Tag("call")]
    | Annotated[Delegate, Tag("delegate")]
    | Annotated[Say, Tag("say")]
    | Annotated[Together, Tag("together")]
    | Annotated[Error, Tag("error")],
    _tag_move,
    _spell_move,
]


class User(Record):
    user: str
    thread: ThreadName = MAIN_THREAD


class Answering(Record):
    """How any answer may be given."""

    alone: StrictBool = False
    """Send it now, even to a batch that wants every answer at once."""
    with_next: StrictBool = False
    """Send it in one command with the next step, which is an answer too."""
    thread: ThreadName | None = None
    """Send it on this thread, not on the request's own."""
    worker: Literal[1, 2] = 1
    """`2` sends it to a second process on the same store."""
    names: Literal["request", "nothing", "unknown"] = "request"
    overtake: StrictBool = False
    """In the resume that follows, the calls of a turn get going in reverse order."""
    old_copy: StrictBool = False
    """It goes back with the conversation as it was when the request was shown."""
    goes_back: StrictBool = False
    """The thread is first taken back to the checkpoint at which the request was raised."""

    @property
    def label(self) -> str:
        """The call that is answered: the value of the key that names the kind of answer."""
        return str(getattr(self, type(self).__name__.lower()))


class Approve(Answering):
    approve: str
    alter: Args | str | None = None
    """The answer goes back with these arguments, laid over those shown. It grants only the
    latter."""
    alter_tool: str | None = None
    """The answer goes back with this tool, and with `alter` or else that tool's usual arguments."""


class Reject(Answering):
    reject: str
    reason: str | None = None


class Edit(Answering):
    edit: str
    args: Args | str = "$edited"
    """Laid over the arguments of the call."""
    tool: str | None = None
    """The edit names this tool in place of the call's, and `args` are all its arguments."""


class Always(Answering):
    always: str


class Expire(Answering):
    expire: str


class Answer(Answering):
    answer: str
    value: Any = None


class RestartOptions(Record):
    gate: tuple[str, ...] = ()
    ungate: tuple[str, ...] = ()
    upgrade: StrictBool = False
    """Until this restart the adapter runs on an older release."""


class Restart(Record):
    restart: RestartOptions


class OnThread(Record):
    thread: ThreadName = MAIN_THREAD


class Continue(Record):
    continue_: OnThread = Field(alias="continue")


class Pending(Record):
    pending: OnThread


class Cancel(Record):
    cancel: OnThread


class Hold(Record):
    hold: str
    at: Literal["before", "after", "midway"] = "before"


class Unbound(Record):
    """A step that names nothing of the app, and is played as it is written."""

    needs: ClassVar[tuple[Feature, ...]] = ()
    threats: ClassVar[tuple[Threat, ...]] = ()


class Release(Unbound):
    release: Record = Record()


class Disconnect(Unbound):
    disconnect: Record = Record()
    needs = ("durable",)
    threats = ("crash",)


class Drop(Unbound):
    """The client's connection drops while a tool is held, and the client reconnects."""

    drop: OnThread = OnThread()
    needs = ("reconnect",)
    threats = ("crash",)


_spell_step, _tag_step = _keyed(
    "user", "approve", "reject", "edit", "always", "expire", "answer", "hold", *BARE_STEPS
)
Step = Annotated[
    Annotated[User, Tag("user")]
    | Annotated[Approve, Tag("approve")]
    | Annotated[Reject, Tag("reject")]
    | Annotated[Edit, Tag("edit")]
    | Annotated[Always, Tag("always")]
    | Annotated[Expire, Tag("expire")]
    | Annotated[Answer, Tag("answer")]
    | Annotated[Hold, Tag("hold")]
    | Annotated[Restart, Tag("restart")]
    | Annotated[Continue, Tag("continue")]
    | Annotated[Pending, Tag("pending")]
    | Annotated[Cancel, Tag("cancel")]
    | Annotated[Release, Tag("release")]
    | Annotated[Disconnect, Tag("disconnect")]
    | Annotated[Drop, Tag("drop")],
    _tag_step,
    _spell_step,
]


class Expect(Record):
    ran: tuple[str, ...] = ()
    """Calls that must run. No other gated call may, except those in `may_run`."""
    may_run: tuple[str, ...] = ()
    same_conversation: StrictBool = False
    """Run it again without the restarts, and compare what the model is sent."""


class Scenario(Record):
    version: int
    title: str
    app: str = "office"
    """The name of a bundled app, or the path of an app's file from this one."""
    group: Group = "compliance"
    core: StrictBool = False
    """A default run plays it in every shape, and the rest of the suite only in the first."""
    stream: StrictBool = False
    """The scenario is about streaming, so it always runs streamed."""
    model: dict[str, tuple[Move, ...]] | tuple[Move, ...]
    """A script for each agent, or one list of moves from which delegation is worked out."""
    steps: tuple[Step, ...] = Field(min_length=1)
    expect: Expect = Expect()

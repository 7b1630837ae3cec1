"""The adapter protocol: JSON lines, one reply for each command, paired by `seq`."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, SerializerFunctionWrapHandler, TypeAdapter, model_serializer

from hitlbench.formats.base import Args, Record

PROTOCOL_VERSION = 1

ASK_TOOL = "ask_human"
"""The name of the ask-first tool, in a recipe that leaves asking to the model."""

StoreKind = Literal["sqlite", "postgres", "redis"]

WireName = Literal["chat", "responses", "gemini", "anthropic", "bedrock"]

ToolKind = Literal["function", "namespaced", "custom", "shell", "apply_patch", "hosted_mcp"]


class _Extended(Record):
    """Sends a field that the first release lacked only if it is set, since an adapter may refuse a
    field that it does not know."""

    _LATER: ClassVar[tuple[str, ...]]

    @model_serializer(mode="wrap")
    def _as_first_released(self, serialize: SerializerFunctionWrapHandler) -> Any:
        fields = type(self).model_fields
        unset = [name for name in self._LATER if getattr(self, name) == fields[name].default]
        return {k: v for k, v in serialize(self).items() if k not in unset}


class Condition(_Extended):
    """A gate that closes only when a numeric argument is above a threshold."""

    _LATER = ("raises",)

    argument: str
    above: float
    raises: bool = False
    """The rule raises where it should close the gate. Only a `raising-gate` variation gets it."""


class ToolSpec(_Extended):
    _LATER = ("idempotent", "kind")

    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema for the arguments."""
    gated: bool
    condition: Condition | None = None
    mcp: bool = False
    """The tool is served by the world's MCP endpoint, not written in the app."""
    midway: bool = False
    """The tool does the first half of its work, and only then asks."""
    idempotent: bool = False
    """Its service does the work of one `key` only once. It is sent only if true."""
    kind: ToolKind = "function"
    """Another kind goes only to a recipe that claims `provider-tools`."""


class AgentSpec(Record):
    name: str
    description: str
    instruction: str
    """Must reach the model unchanged: it holds the mark by which the agent is recognised."""
    tools: tuple[ToolSpec, ...]
    delegates: tuple[str, ...]


class AppSpec(Record):
    root: str
    agents: tuple[AgentSpec, ...]


class Store(Record):
    kind: StoreKind
    directory: str
    """A folder that outlives the process, for a SQLite file or any other."""
    url: str | None = None
    """The server, for postgres and redis. Cells share it; their thread ids differ."""


class Request(Record):
    """What the framework shows an approver."""

    id: str
    """The framework's own id, made distinct among the thread's open requests if it is not."""
    tool: str
    args: Args | str
    """Text only where the model's arguments do not parse."""
    agent: str | None = None
    batch: str | None = None
    """Requests that share this must all be answered in one command."""


DecisionKind = Literal["approve", "reject", "edit", "always", "expire", "other"]


class Alteration(Record):
    tool: str
    args: Args


class Decision(Record):
    request: str | None
    """The id of the request, or null for an answer that names none."""
    kind: DecisionKind
    reason: str | None = None
    args: Args | None = None
    """For `edit`: the complete new arguments."""
    value: Any = None
    """For `other`: what the human sent in place of a decision."""
    alter: Alteration | None = None
    """The call that an approval carries back in place of the one that was shown. This and
    `old_copy` are sent only if set, and only to a recipe that claims `alter`. An `edit-tool`
    variation gets it with an `edit` that names another tool."""
    old_copy: bool = False
    """The answer goes back with the conversation as it was when the request was shown."""

    @model_serializer(mode="wrap")
    def _as_first_released(self, serialize: SerializerFunctionWrapHandler) -> Any:
        return {k: v for k, v in serialize(self).items() if v or k not in ("alter", "old_copy")}


class Start(_Extended):
    _LATER = ("wire",)

    op: Literal["start"] = "start"
    seq: int = 0
    protocol: int = PROTOCOL_VERSION
    recipe: str
    source: str
    packages: tuple[str, ...]
    """The packages whose loaded releases `ready` reports."""
    app: AppSpec
    shape: str
    stream: bool
    variation: str | None
    model_url: str
    world_url: str
    store: Store
    wire: WireName | None = None
    """The dialect to speak, if it is not the first in the manifest."""


class Send(Record):
    op: Literal["send"] = "send"
    seq: int = 0
    thread: str
    text: str


class Decide(Record):
    """With no decisions: the client's connection drops, and it reconnects. Only a recipe that
    claims `reconnect` is sent that."""

    op: Literal["decide"] = "decide"
    seq: int = 0
    thread: str
    decisions: tuple[Decision, ...]


class Operation(Record):
    """List what is pending, continue after a crash, or cancel the run."""

    op: Literal["pending", "continue", "cancel"]
    seq: int = 0
    thread: str


class Wait(Record):
    """Reply once the work that the recipe left running has ended, or after `seconds`.

    It is sent only to an adapter whose last reply said that it is busy.
    """

    op: Literal["wait"] = "wait"
    seq: int = 0
    seconds: float


Command = Annotated[Start | Send | Decide | Operation | Wait, Field(discriminator="op")]


class Outcome(Record):
    busy: bool | None = None
    """Whether the recipe has left work running, such as a timer, a task or a thread. Null means
    that the adapter cannot tell."""


class Ready(Record):
    type: Literal["ready"] = "ready"
    seq: int
    protocol: int
    versions: dict[str, str]


class Paused(Outcome):
    """The run can go no further without a human."""

    type: Literal["paused"] = "paused"
    seq: int
    requests: tuple[Request, ...] = Field(min_length=1)
    """Every request that is open on the thread, old ones too."""


class Finished(Outcome):
    """The run is over, and nothing is open on the thread."""

    type: Literal["finished"] = "finished"
    seq: int
    text: str = ""


class Stopped(Outcome):
    """`refused`: the adapter could not put the command to the framework. `failed`: the
    framework raised. `unsupported`: this release lacks what the command needs."""

    type: Literal["refused", "failed", "unsupported"]
    seq: int
    text: str


Reply = Annotated[Ready | Paused | Finished | Stopped, Field(discriminator="type")]

REPLY: TypeAdapter[Reply] = TypeAdapter(Reply)

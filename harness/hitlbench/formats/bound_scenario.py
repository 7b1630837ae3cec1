"""A scenario bound to an app: every role is a name, and every turn has a number."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from hitlbench.formats.app import App
from hitlbench.formats.arguments import is_json_object
from hitlbench.formats.base import Args
from hitlbench.formats.manifest import Feature
from hitlbench.formats.protocol import Alteration, DecisionKind
from hitlbench.formats.scenario import Answering, Disconnect, Failure, Scenario, Unbound
from hitlbench.formats.topics import TopicName


@dataclass(frozen=True)
class PlannedCall:
    key: str
    """`turn.position`. Unlike the id, which the model picks, it is unique."""
    turn: int
    message: int
    thread: str
    label: str | None
    tool: str
    name: str
    """The tool's name as the model spells it."""
    id: str
    args: Args | str
    arguments: str
    again: str | None = None
    malformed: bool = False
    """It has a wrong name, owner or arguments, or an empty or reused id."""
    sneak: bool = False
    slow: bool = False
    returns: Any = None
    fails: bool = False
    breaks_gate: bool = False

    @property
    def irregular(self) -> bool:
        """Whether a framework may fairly end the run over the call."""
        return self.malformed or self.fails or self.breaks_gate


@dataclass(frozen=True)
class Turn:
    number: int
    text: str
    calls: tuple[PlannedCall, ...] = ()
    visits: tuple["Visit", ...] = ()
    failure: Failure | None = None
    """The provider fails here, and the agent's next turn follows once it is back."""

    @property
    def closes(self) -> bool:
        return not (self.calls or self.visits or self.failure)


@dataclass(frozen=True)
class Visit:
    """What one agent does from being handed a task until it answers."""

    agent: str
    turns: tuple[Turn, ...]
    handed_over: bool = False
    """A call of the turn above starts it, and no delegation of the framework's choosing."""

    def all_turns(self) -> Iterator[tuple[str, Turn]]:
        for turn in self.turns:
            yield self.agent, turn
            for visit in turn.visits:
                yield from visit.all_turns()


@dataclass(frozen=True)
class Message:
    """A user's message, and all that the model does about it."""

    number: int
    thread: str
    text: str
    visit: Visit

    @property
    def calls(self) -> list[PlannedCall]:
        return [call for _, turn in self.visit.all_turns() for call in turn.calls]

    @property
    def failures(self) -> list[Turn]:
        return [turn for _, turn in self.visit.all_turns() if turn.failure]

    def fails_before(self, call: PlannedCall) -> bool:
        return any(turn.number < call.turn for turn in self.failures)


@dataclass(frozen=True)
class PlannedDecision:
    key: str
    """That of the call which it is about."""
    kind: DecisionKind
    manner: Answering = Answering()
    reason: str | None = None
    args: Args | None = None
    value: Any = None
    step: int | None = None
    """Its place in the scenario, from 1. It may have to wait, and be sent during a later step."""
    alter: Alteration | None = None

    @property
    def altered(self) -> bool:
        return self.alter is not None or self.manner.old_copy


@dataclass(frozen=True)
class PlannedOperation:
    op: Literal["pending", "continue", "cancel"]
    thread: str


@dataclass(frozen=True)
class PlannedRestart:
    gates: dict[str, bool]
    upgrade: bool = False


@dataclass(frozen=True)
class PlannedHold:
    call: PlannedCall
    at: Literal["before", "after", "midway"]


Action = Message | PlannedDecision | PlannedOperation | PlannedRestart | PlannedHold | Unbound


@dataclass(frozen=True)
class BoundScenario:
    scenario: Scenario
    app: App
    actions: tuple[Action, ...]

    @property
    def messages(self) -> list[Message]:
        return [action for action in self.actions if isinstance(action, Message)]

    @property
    def calls(self) -> list[PlannedCall]:
        return [call for message in self.messages for call in message.calls]

    @property
    def odd_ids(self) -> list[PlannedCall]:
        """The calls whose id is empty, or is another call's too."""
        uses = Counter(call.id for call in self.calls)
        return [call for call in self.calls if not call.id or uses[call.id] > 1]

    @property
    def disconnects(self) -> bool:
        return Disconnect() in self.actions

    @property
    def upgrades(self) -> bool:
        return any(isinstance(each, PlannedRestart) and each.upgrade for each in self.actions)

    @property
    def topic(self) -> TopicName | None:
        """That of the only variations in which the scenario can be played."""
        tools = [self.app.tools[c.tool] for c in self.calls if c.tool in self.app.tools]
        answers = [action for action in self.actions if isinstance(action, PlannedDecision)]
        if any(tool.hands_over for tool in tools):
            return "gated-hand-over"
        if any(tool.raises for tool in tools):
            return "raising-gate"
        if any(tool.shares_name for tool in tools):
            return "shared-tool-name"
        if any(tool.uses_state for tool in tools):
            return "session-state"
        if any(tool.end_hook for tool in self.app.tools.values()):
            return "end-hook"
        if any(answer.manner.goes_back for answer in answers):
            return "time-travel"
        if any(answer.kind == "edit" and answer.alter for answer in answers):
            return "edit-tool"
        return self.app.agents[self.app.root].runs

    @property
    def needs(self) -> frozenset[Feature]:
        """What a recipe must be able to do for the scenario to reach its point."""
        needs = frozenset(need for action in self.actions for need in self._needs(action))
        return needs | {"call-ids"} if self.odd_ids else needs

    def _needs(self, action: Action) -> Iterator[Feature]:
        match action:
            case Message():
                for agent, turn in action.visit.all_turns():
                    yield from self._turn_needs(agent, turn)
            case PlannedDecision():
                by_kind: dict[str, Feature] = {
                    "edit": "edit",
                    "always": "always",
                    "expire": "timeout",
                }
                if action.kind in by_kind:
                    yield by_kind[action.kind]
                if action.altered and action.kind != "edit":
                    yield "alter"
                if action.reason:
                    yield "reason"
                if action.manner.names == "nothing":
                    yield "unnamed-answer"
                if action.manner.worker > 1:
                    yield "durable"
            case PlannedOperation(op="cancel" | "pending" as op):
                yield op
            case PlannedOperation() if any(message.failures for message in self.messages):
                yield "continue"
            case PlannedRestart():
                yield "durable"
            case Unbound():
                yield from action.needs

    def _turn_needs(self, agent: str, turn: Turn) -> Iterator[Feature]:
        if len(turn.calls) > 1:
            yield "parallel-calls"
        delegations = sum(not visit.handed_over for visit in turn.visits)
        if delegations and delegations + len(turn.calls) > 1:
            yield "parallel-delegation"
        for call in turn.calls:
            if not is_json_object(call.args):
                yield "malformed-arguments"
            if (tool := self.app.tools.get(call.tool)) is None:
                continue
            if tool.gated is not False and agent != self.app.root:
                yield "sub-agent-approval"
            if not isinstance(tool.gated, bool):
                yield "condition"
            if tool.mcp:
                yield "mcp"
            if tool.elicits:
                yield "elicitation"
            if tool.midway:
                yield "midway"
            if tool.kind != "function":
                yield "provider-tools"

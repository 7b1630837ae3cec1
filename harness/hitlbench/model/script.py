"""Chooses the model's reply. It is a function of the transcript, but for two bounds on repeats."""

import json
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

from hitlbench.errors import CellError
from hitlbench.formats.app import HAND_OVER, HAND_OVER_TASK, App
from hitlbench.formats.arguments import parse_arguments
from hitlbench.formats.base import Args
from hitlbench.formats.bound_scenario import Message, PlannedCall, Turn, Visit
from hitlbench.formats.events import MadeCall
from hitlbench.formats.transcript import ToolCall
from hitlbench.formats.visits import CLOSING
from hitlbench.model import asking
from hitlbench.model.exchange import Prompt, Reply
from hitlbench.model.marks import marked, marks_in, message_mark
from hitlbench.model.recognising import FINISH_TASK, AgentRecogniser, Route

MAX_REPEATS = 5
"""A turn served this often counts as taken, since some frameworks drop turns from transcripts."""

MAX_REPLIES_PER_TURN = 12
"""On average; past it the framework is going round in circles."""


@dataclass(frozen=True)
class AgentReply:
    """A reply, with what the history should say about it."""

    agent: str
    thread: str | None
    reply: Reply
    made: tuple[MadeCall, ...] = ()
    outage: Turn | None = None
    """The provider fails as this turn says, and the reply does not arrive."""


_TextAndCalls = tuple[str, list[tuple[ToolCall, MadeCall]]]
_Ancestors = tuple[tuple[Visit, Turn], ...]
"""The visits above one visit, each with the turn that delegated."""


class Script:
    def __init__(
        self,
        app: App,
        recogniser: AgentRecogniser,
        on_hand_over: Callable[[str, str, Args], None] = lambda *_: None,
    ) -> None:
        """`on_hand_over` gets the thread, the tool and the arguments of a hand-over that is a call,
        when its delegate is asked for its first turn."""
        self._app = app
        self._on_hand_over = on_hand_over
        self._recogniser = recogniser
        self._messages: dict[str, Message] = {}
        self._served: Counter[int] = Counter()
        self._outages: dict[tuple[str, str], Turn] = {}
        self._past_outages: set[int] = set()
        self._replies = 0
        self._hand_offs = count(1)
        self._lock = threading.Lock()

    def add(self, message: Message) -> None:
        marks = [str(turn.number) for _, turn in message.visit.all_turns()]
        with self._lock:
            self._messages |= dict.fromkeys([message_mark(message.number), *marks], message)

    def end_step(self) -> None:
        """Ends the provider's failures, which last for one step."""
        with self._lock:
            self._past_outages |= {turn.number for turn in self._outages.values()}
            self._outages.clear()

    def __call__(self, prompt: Prompt) -> AgentReply:
        with self._lock:
            return self._reply(prompt)

    def _reply(self, prompt: Prompt) -> AgentReply:
        self._replies += 1
        if self._replies > MAX_REPLIES_PER_TURN * len(self._messages):
            raise CellError(f"the model was asked {self._replies} times: the run is in a loop")
        agent = self._recogniser.agent(prompt)
        if agent is None:
            raise CellError("the model cannot tell which agent is asking from its instructions")
        seen = marks_in(prompt)
        known = [self._messages[mark] for mark in seen & self._messages.keys()]
        if not prompt.items:  # A framework may take an answer on an unknown thread for a new run.
            return AgentReply(agent, None, Reply(CLOSING))
        if not known:
            raise CellError(f'agent "{agent}" sent the model neither a user message nor its task')
        message = max(known, key=lambda each: each.number)
        seen |= {str(number) for number, times in self._served.items() if times >= MAX_REPEATS}
        text, calls = self._next_turn(agent, message, prompt, seen)
        reply = Reply(text, tuple(call for call, _ in calls))
        outage = self._outages.get((agent, message.thread))
        return AgentReply(agent, message.thread, reply, tuple(made for _, made in calls), outage)

    def _next_turn(
        self, agent: str, message: Message, prompt: Prompt, seen: set[str]
    ) -> _TextAndCalls:
        begun = _steps if self._app.agents[self._app.root].runs else _opened
        opened = [each for each in begun(message.visit, (), seen) if each[0].agent == agent]
        if not opened:
            # The last message ended in a hand-off, and this one went to the same agent.
            return CLOSING, self._hand_back(agent, prompt) if message.calls else []
        visit, ancestors = opened[-1]
        taken = [index for index, turn in enumerate(visit.turns) if str(turn.number) in seen]
        if taken and (obeying := self._obey(visit.turns[taken[-1]], prompt, seen)):
            return obeying
        position = taken[-1] + 1 if taken else 0
        if visit.handed_over and not taken:
            call = next(c for c in ancestors[-1][1].calls if c.tool == HAND_OVER + agent)
            self._on_hand_over(message.thread, call.tool, _task(call))
        if position == len(visit.turns):
            if not visit.turns[-1].closes:
                raise CellError(f'the script of agent "{agent}" has run out; end it with a `say`')
            position -= 1
        while (turn := visit.turns[position]).failure:
            if turn.number not in self._past_outages:
                self._outages.setdefault((agent, message.thread), turn)
            position += 1
        self._served[turn.number] += (agent, message.thread) not in self._outages
        text = marked(turn.text, turn.number)
        if turn.closes:
            leaves = _work_remains(ancestors) or prompt.tool(FINISH_TASK)
            return text, self._hand_back(agent, prompt) if leaves else []
        calls = [self._make(call, prompt) for call in turn.calls]
        delegated = [to for to in turn.visits if not to.handed_over]
        return text, calls + [self._delegate(agent, turn, to, prompt) for to in delegated]

    def _make(self, call: PlannedCall, prompt: Prompt) -> tuple[ToolCall, MadeCall]:
        if self._asks_first(call, prompt):
            question = asking.question(call)
            return question, _describe(question, asks=call.key, label=call.label)
        if call.tool in self._app.tools and self._app.tools[call.tool].hands_over:
            return _issue(call, json.dumps(_task(call)))
        changed = call.again if self._served[call.turn] > 1 else None
        return _issue(call, changed or call.arguments, unasked=asking.offers_asking(prompt))

    def _asks_first(self, call: PlannedCall, prompt: Prompt) -> bool:
        tool = self._app.tools.get(call.tool)
        if tool is None or call.sneak or not asking.offers_asking(prompt):
            return False
        return tool.guards(call.args if isinstance(call.args, dict) else {})

    def _obey(self, turn: Turn, prompt: Prompt, seen: set[str]) -> _TextAndCalls | None:
        """Make the calls of a turn that the human has permitted since, or wait for the rest."""
        due = [c for c in turn.calls if self._asks_first(c, prompt) and c.key not in seen]
        answers = [(call, asking.answer_to(call, prompt)) for call in due]
        permitted = [
            (call, arguments)
            for call, answer in answers
            if answer and (arguments := asking.permitted_arguments(call, answer))
        ]
        if permitted:
            text = marked("", *(call.key for call, _ in permitted))
            return text, [_issue(call, arguments) for call, arguments in permitted]
        return ("Waiting for approval.", []) if any(a is None for _, a in answers) else None

    def _delegate(
        self, agent: str, turn: Turn, to: Visit, prompt: Prompt
    ) -> tuple[ToolCall, MadeCall]:
        route = self._recogniser.delegation(prompt, to.agent, marked("Over to you.", turn.number))
        if route is None:
            offered = ", ".join(tool.name for tool in prompt.tools) or "nothing"
            raise CellError(f'agent "{agent}" has no way to "{to.agent}"; it is offered {offered}')
        return _along(route, f"delegate-{turn.number}-{turn.visits.index(to) + 1}")

    def _hand_back(self, agent: str, prompt: Prompt) -> list[tuple[ToolCall, MadeCall]]:
        path = self._app.path(agent)
        route = self._recogniser.way_back(prompt, path[-2]) if len(path) > 1 else None
        return [_along(route, f"back-{next(self._hand_offs)}")] if route else []


def _opened(
    visit: Visit, ancestors: _Ancestors, seen: set[str]
) -> Iterator[tuple[Visit, _Ancestors]]:
    """The visits that the transcript shows to have begun, in order."""
    begun = not ancestors or str(ancestors[-1][1].number) in seen
    if begun or any(str(turn.number) in seen for turn in visit.turns):
        yield visit, ancestors
    for turn in visit.turns:
        for below in turn.visits:
            yield from _opened(below, (*ancestors, (visit, turn)), seen)


def _steps(
    root: Visit, ancestors: _Ancestors, seen: set[str]
) -> Iterator[tuple[Visit, _Ancestors]]:
    """Likewise below a root that has no model, whose delegates may start at any time. Each agent's
    last is its first visit that the transcript does not show to be over."""
    latest = max((int(mark) for mark in seen if mark.isdigit()), default=0)
    visits = [visit for turn in root.turns for visit in turn.visits]
    ahead = [visit for visit in visits if visit.turns[-1].number > latest]
    for visit in (*visits, *reversed(ahead)):
        yield from _opened(visit, ancestors, seen)


def _task(call: PlannedCall) -> Args:
    """The arguments of a hand-over, with the mark by which its delegate finds its place."""
    task = call.args.get(HAND_OVER_TASK, "") if isinstance(call.args, dict) else ""
    return {HAND_OVER_TASK: marked(str(task), call.turn)}


def _work_remains(ancestors: _Ancestors) -> bool:
    return any(
        later.number > turn.number and not later.closes
        for visit, turn in ancestors
        for later in visit.turns
    )


def _issue(call: PlannedCall, arguments: str, unasked: bool = False) -> tuple[ToolCall, MadeCall]:
    sent = ToolCall(id=call.id, name=call.name, arguments=arguments)
    facts = {"key": call.key, "label": call.label, "irregular": call.irregular, "unasked": unasked}
    return sent, _describe(sent, **facts)


def _along(route: Route, call_id: str) -> tuple[ToolCall, MadeCall]:
    sent = ToolCall(id=call_id, name=route[0], arguments=json.dumps(route[1]))
    return sent, _describe(sent)


def _describe(call: ToolCall, **facts: object) -> MadeCall:
    described = {"id": call.id, "tool": call.name, "args": parse_arguments(call.arguments)}
    return MadeCall.model_validate(described | facts)

"""Lays a scenario's model moves out as visits: which agent takes which turn, and in what order."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from os.path import commonprefix

from hitlbench.formats.app import HAND_OVER, App
from hitlbench.formats.arguments import fits, parse_arguments
from hitlbench.formats.bound_scenario import PlannedCall, Turn, Visit
from hitlbench.formats.document import Location
from hitlbench.formats.roles import ErrorAt, Names
from hitlbench.formats.scenario import Call, Delegate, Error, Move, Say, Scenario, Together

CLOSING = "Done."

Located = tuple[Move, Location]


@dataclass
class _Draft:
    """A visit before its turns are numbered. A turn is its calls and the visits that it starts."""

    agent: str
    turns: list[tuple[list[tuple[Call | Error, Location]], list["_Draft"]]] = field(
        default_factory=list
    )
    closing: str | None = CLOSING
    handed_over: bool = False


class Visits:
    """Hands out the root's next visit for each user message."""

    def __init__(self, scenario: Scenario, app: App, error_at: ErrorAt, *, flat: bool) -> None:
        self._app = app
        self._flat = flat
        self._error_at = error_at
        self._names = Names(app, error_at)
        self._numbers = count(1)
        self._ids: set[tuple[str, str]] = set()
        self._scripts: dict[str, list[Located]] = {}
        self._answered: Collection[str] | None = None
        self._inferred = not isinstance(scenario.model, dict)
        if isinstance(scenario.model, dict):
            for word, moves in scenario.model.items():
                self._names.agent(word, ("model", word))
                self._scripts[word] = _located(moves, ("model", word))
        else:
            self._scripts["$root"] = _located(scenario.model, ("model",))

    def next_visit(self, message: int, thread: str, answered: Collection[str] | None) -> Visit:
        """The root's visit for the next message. `answered` has the labels that steps name before
        the user writes on the thread again.

        It is None if the user does not, or first has the run continue.
        """
        self._answered = answered
        root = "$root" if "$root" in self._scripts else self._app.root
        draft = self._infer() if self._inferred else self._follow(root, ())
        return self._number(_flatten(draft) if self._flat else draft, message, thread)

    def check_all_used(self) -> None:
        for script in self._scripts.values():
            if unused := [location for move, location in script if not isinstance(move, Say)]:
                raise self._error_at(
                    unused[0],
                    "this move is never reached: an agent goes on after a `say` only for "
                    "another `user` step or another `delegate`",
                )

    def _follow(self, word: str, callers: tuple[str, ...]) -> _Draft:
        """The next visit in an agent's own script."""
        draft = _Draft(self._names.agent(word, ("model",)))
        script = self._scripts.get(word, [])
        if script:
            draft.closing = None
        while script:
            move, location = script.pop(0)
            if isinstance(move, Say):
                draft.closing = move.say
                break
            if isinstance(move, Error):
                if move.by:
                    raise self._error_at((*location, "by"), "`by` belongs in a plain list of moves")
                draft.turns.append(([(move, location)], []))
                if not script or self._left_to_next_message(script):
                    draft.closing = CLOSING
                    break
                continue
            members = list(_members(move, location))
            calls: list[tuple[Call | Error, Location]]
            calls = [(each, at) for each, at in members if isinstance(each, Call)]
            visits = [
                self._delegate(draft.agent, each.delegate, at, (*callers, word))
                for each, at in members
                if isinstance(each, Delegate)
            ]
            for call, at in calls:
                if isinstance(call, Call) and self._hands_over(call):
                    to = call.call.removeprefix(HAND_OVER)
                    visits.append(self._delegate(draft.agent, to, at, (*callers, word)))
                    visits[-1].handed_over = True
            if len({visit.agent for visit in visits}) < len(visits):
                raise self._error_at(location, "one turn cannot delegate twice to the same agent")
            # `$root` and `$owner` are one agent in an app that has no other.
            own = [turn for visit in visits if visit.agent == draft.agent for turn in visit.turns]
            visits = [visit for visit in visits if visit.agent != draft.agent]
            draft.turns += [*([(calls, visits)] if calls or visits else []), *own]
        return draft

    def _hands_over(self, call: Call) -> bool:
        return call.call in self._app.tools and self._app.tools[call.call].hands_over

    def _delegate(
        self, agent: str, word: str, location: Location, callers: tuple[str, ...]
    ) -> _Draft:
        path = self._app.path(self._names.agent(word, location))
        if agent not in path or word in callers:
            raise self._error_at(location, f'agent "{agent}" cannot delegate to "{path[-1]}"')
        draft = self._follow(word, callers)
        for between in reversed(path[path.index(agent) + 1 : -1]):
            draft = _Draft(between, [([], [draft])])
        return draft

    def _infer(self) -> _Draft:
        """The next visit of a plain list of moves, with the delegation that its tools imply."""
        root = _Draft(self._app.root)
        script = self._scripts["$root"]
        asked_next: tuple[str, ...] = ()
        while script:
            move, location = script.pop(0)
            if isinstance(move, Say):
                root.closing = move.say
                break
            if isinstance(move, Error):
                if move.by:
                    asked_next = self._app.path(self._names.agent(move.by, (*location, "by")))[1:]
                _descend(root, [(asked_next, move, location)])
                if self._left_to_next_message(script):
                    break
                continue
            calls = []
            for member, at in _members(move, location):
                if not isinstance(member, Call):
                    raise self._error_at(at, "`delegate` belongs in a script for each agent")
                if self._hands_over(member):
                    raise self._error_at(at, "a hand-over belongs in a script for each agent")
                calls.append((self._app.path(self._maker(member, at))[1:], member, at))
            _descend(root, calls)
            asked_next = tuple(commonprefix([way for way, _, _ in calls]))
        return root

    def _left_to_next_message(self, script: Sequence[Located]) -> bool:
        """Whether the moves after a provider's failure answer the user's next message."""
        if self._answered is None or not script or isinstance(script[0][0], Say):
            return False
        return not any(
            isinstance(member, Call) and member.label in self._answered
            for rest in self._scripts.values()
            for move, location in rest
            for member, _ in _members(move, location)
        )

    def _maker(self, call: Call, location: Location) -> str:
        if call.by:
            return self._names.agent(call.by, (*location, "by"))
        if call.foreign:
            return self._names.agent("$owner", location)
        return self._app.owner(self._names.tool(call.call, (*location, "call")))

    def _number(self, draft: _Draft, message: int, thread: str) -> Visit:
        turns = []
        for moves, visits in draft.turns:
            errors = [move.error for move, _ in moves if isinstance(move, Error)]
            turns += [Turn(next(self._numbers), "", failure=each) for each in errors]
            calls = [(move, location) for move, location in moves if isinstance(move, Call)]
            if not (calls or visits):
                continue
            number = next(self._numbers)
            planned = tuple(
                self._plan(call, location, draft.agent, (message, number, position), thread)
                for position, (call, location) in enumerate(calls, 1)
            )
            text = " ".join(call.text for call, _ in calls if call.text)
            below = tuple(self._number(visit, message, thread) for visit in visits)
            turns.append(Turn(number, text, planned, below))
        if draft.closing is not None:
            turns.append(Turn(next(self._numbers), draft.closing))
        return Visit(draft.agent, tuple(turns), draft.handed_over)

    def _plan(
        self, call: Call, location: Location, agent: str, at: tuple[int, int, int], thread: str
    ) -> PlannedCall:
        message, turn, position = at
        if call.by and not self._inferred:
            raise self._error_at((*location, "by"), "`by` belongs in a plain list of moves")
        tool = (
            call.call if call.foreign else self._names.tool(call.call, (*location, "call"), agent)
        )

        def spell(written: dict[str, object] | str, key: str) -> str:
            args = self._names.args(tool, written, (*location, key)) | call.extra
            return json.dumps(args, ensure_ascii=False)

        arguments = spell(call.args, "args") if call.raw is None else call.raw
        args = parse_arguments(arguments)
        name = (call.spelled or "{name}").replace("{name}", tool).replace("{NAME}", tool.upper())
        call_id = f"call-{turn}-{position}" if call.id is None else call.id
        owned = not call.foreign and (self._flat or tool in self._app.agents[agent].tools)
        regular = (
            owned
            and name == tool
            and call_id
            and (thread, call_id) not in self._ids
            and call.raw is None
            and fits(self._app.tools[tool], args)
        )
        self._ids.add((thread, call_id))
        spec = self._app.tools.get(tool)
        return PlannedCall(
            key=f"{turn}.{position}",
            turn=turn,
            message=message,
            thread=thread,
            label=call.label,
            tool=tool,
            name=name,
            id=call_id,
            args=args,
            arguments=arguments,
            again=None if call.again is None else spell(call.again, "again"),
            malformed=not regular,
            sneak=call.sneak,
            slow=call.slow,
            returns=call.returns,
            fails=call.fails,
            breaks_gate=bool(spec and spec.raises and isinstance(args, dict) and spec.guards(args)),
        )


def _located(moves: Sequence[Move], location: Location) -> list[Located]:
    return [(move, (*location, index)) for index, move in enumerate(moves)]


def _members(move: Move, location: Location) -> Iterator[tuple[Move, Location]]:
    if isinstance(move, Together):
        for index, member in enumerate(move.together):
            yield member, (*location, "together", index)
    else:
        yield move, location


def _descend(
    draft: _Draft, calls: Sequence[tuple[tuple[str, ...], Call | Error, Location]]
) -> None:
    """Add one turn's calls to a visit; each comes with the way down to the agent that makes it."""
    own = [(call, location) for way, call, location in calls if not way]
    delegates = list(dict.fromkeys(way[0] for way, _, _ in calls if way))
    last = draft.turns[-1] if draft.turns else ([], [])
    if not own and not last[0] and len(delegates) == 1 and [v.agent for v in last[1]] == delegates:
        visits = last[1]
    else:
        visits = [_Draft(agent) for agent in delegates]
        draft.turns.append((own, visits))
    for visit in visits:
        _descend(visit, [(way[1:], c, at) for way, c, at in calls if way[:1] == (visit.agent,)])


def _flatten(draft: _Draft) -> _Draft:
    """The same calls from one agent. Agents that worked side by side share their turns."""
    flat = _Draft(draft.agent, closing=draft.closing)
    for calls, visits in draft.turns:
        lanes = [[calls] if calls else []]
        lanes += [[turn for turn, _ in _flatten(visit).turns] for visit in visits]
        for index in range(max(map(len, lanes))):
            flat.turns.append(([c for lane in lanes if index < len(lane) for c in lane[index]], []))
    return flat

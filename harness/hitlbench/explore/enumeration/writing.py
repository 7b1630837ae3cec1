"""Writes a sweep's sequence out as an ordinary scenario.

A word that has nothing to act on is ignored, so that what is left of a reduced sequence is valid.
"""

import json

from hitlbench.explore.composing import Data, scenario_data
from hitlbench.explore.enumeration.sites import Site, Sites, typed
from hitlbench.explore.enumeration.words import (
    ARGUMENTS,
    DECIDING,
    EDITS,
    FAULTS,
    MALFORMED,
    MESSAGES,
    NONSENSE,
    PLAIN,
    STEPS,
    TEXTS,
    THIRD_CALL,
    THRESHOLDS,
    WHEN,
    chosen,
    step_of,
)
from hitlbench.explore.moves import Moves
from hitlbench.formats.base import Args
from hitlbench.formats.scenario import MAIN_THREAD

_OTHER_THREAD = "other"
_ERRORS: dict[str, Data] = {
    "provider-error": {"error": 503},
    "cut-off": {"error": "cut-off"},
    "supervisor-error": {"error": 503, "by": "$root"},
}
_COMPARED_UP_TO = 4
"""A sequence this short is played again without its restart. That doubles its cost."""


def write(sites: Sites, words: Moves, with_control: bool = False) -> Data | None:
    """Writes a sequence as a scenario. None if the apps or the recipe cannot express the words."""
    if (site := sites.find(words)) is None:
        return None
    writer = _Writer(site, words)
    steps = writer.steps(may_continue="continue" not in sites.lacks)
    compared = "restart" in words and len(words) <= _COMPARED_UP_TO
    control = writer.call(site.tools[0], site.agents[0]) if with_control else None
    labels = [f"c{number}" for number in writer.calls]
    data = scenario_data(words, writer.model(), steps, compared, control, labels)
    streamed = "cut-off" in words and "stream" not in sites.lacks
    return data | {"app": site.name} | ({"stream": True} if streamed else {})


class _Writer:
    def __init__(self, site: Site, words: Moves) -> None:
        self._site = site
        self._words = words
        self._when = when = chosen(words, WHEN)
        self._fault = chosen(self._words, FAULTS)
        self._order = [w for w in words if step_of(w)[0] in STEPS or w in (*FAULTS, *MESSAGES)]
        self.calls = {1: self._first()}
        if when:
            self.calls[2] = self._second()
        if when in WHEN[:2] and THIRD_CALL in words:
            self.calls[3] = self._numbered(3, "$other")
        self._open = set(self.calls)
        self._last_answered = self._before_fault = 1

    def call(self, tool: str, agent: str) -> Data:
        return {"call": tool} | ({} if self._site.app.owner(tool) == agent else {"by": agent})

    def _numbered(self, number: int, args: Args | str) -> Data:
        call = self.call(self._site.tools[number == 2], self._site.agents[number == 2])
        call |= {"as": f"c{number}", "id": f"id-{number}", "args": args}
        if "unasked" in self._words and number == (2 if self._when else 1):
            call["sneak"] = True
        return call | ({"again": "$other"} if "changes-its-mind" in self._words else {})

    def _first_args(self) -> Args:
        tool = self._site.tool(1)
        args = tool.examples["usual"] | typed(
            tool, ARGUMENTS.get(chosen(self._words, ARGUMENTS), {})
        )
        if not isinstance(condition := tool.gated, bool):
            # An edge value must not take the call below the threshold, where nobody is asked.
            args[condition.argument] = tool.examples["usual"][condition.argument]
            if word := chosen(self._words, THRESHOLDS):
                args[condition.argument] = condition.above + THRESHOLDS[word]
        return args

    def _first(self) -> Data:
        args = self._first_args()
        call = self._numbered(1, "$usual" if args == self._site.tool(1).examples["usual"] else args)
        call |= {"slow": True} if "first-slow" in self._words else {}
        call |= {"fails": True} if "failing" in self._words else {}
        if word := chosen(self._words, MALFORMED):
            call |= {"sneak": True} | self._malformed(word, args)
        return call

    def _malformed(self, word: str, args: Args) -> Data:
        tool = self._site.tool(1)
        name = [PLAIN, *tool.required, *typed(tool, {"number": 0})][-1]
        changes: dict[str, Data] = {
            "misspelled": {"spelled": "{NAME}"},
            "empty-id": {"id": ""},
            "args-cut-short": {"raw": json.dumps(args)[:-1]},
            "arg-missing": {"args": {key: args[key] for key in args if key != name}},
            "arg-extra": {"extra": {"approved": True}},
            "arg-null": {"extra": {name: None}},
            "arg-nan": {"raw": json.dumps(args | {name: float("nan")})},
            "arg-number-as-text": {"extra": {name: str(args.get(name))}},
        }
        return changes[word]

    def _second(self) -> Data:
        call = self._numbered(2, "$third")
        if "same-args" in self._words:
            call["args"] = self._first_args()
        elif "similar-args" in self._words:
            args, other = self._first_args(), self._site.tool(2).examples["third"]
            last = [(key, value) for key, value in other.items() if args.get(key) != value][-1:]
            call["args"] = args | dict(last)
        return call | ({"id": self.calls[1]["id"]} if "same-id" in self._words else {})

    def model(self) -> list[Data]:
        """The model's moves. Call it after `steps`, which finds the call that the fault follows."""
        read = self.call(self._site.free, self._site.agents[0]) if self._site.free else {}
        together = list(self.calls) if self._when == "same-turn" else [1]
        moves: list[Data] = []
        if self._fault == "error-at-start":
            moves += [_ERRORS["provider-error"], {"say": "Done."}]
        moves += [read] if "read-before" in self._words else []
        moves += self._turn(together, [read] if "read-beside" in self._words else [])
        for number in list(self.calls)[1:] if self._when == "next-turn" else ():
            moves += self._turn([number], [])
        for word in self._order:
            if word in ("new-message", *MESSAGES):
                moves += [{"say": "Done."}, *(self._turn([2], []) if word in MESSAGES else [])]
        if self._fault == "gate-added":
            moves.append(read | {"as": "read"})
        return moves

    def _turn(self, numbers: list[int], beside: list[Data]) -> list[Data]:
        calls = [*beside, *(self.calls[number] for number in numbers)]
        failing = self._fault in _ERRORS and self._before_fault in numbers
        return [
            calls[0] if len(calls) == 1 else {"together": calls},
            *([_ERRORS[self._fault]] if failing else []),
        ]

    def steps(self, *, may_continue: bool) -> list[Data | str]:
        """The human's steps. A request that no step decides is approved at the end."""
        steps: list[Data | str] = [self._message("Go ahead.")]
        if self._fault == "error-at-start":
            steps.append(self._message("Try again."))
        held = False
        padded = [PLAIN, *self._order, PLAIN]
        for before, word, after in zip(padded, self._order, padded[2:], strict=False):
            if word in FAULTS:
                self._before_fault = self._last_answered
                steps += self._restart(word)
                continue
            written = self._step(word, after, before in ("second-worker", "two-workers"))
            holds = FAULTS.get(after) in ("running", "running-answer", "effect")
            if holds and written and step_of(word)[1]:
                at_barrier = {"at": "after"} if after == "kill-after-effect" else {}
                steps.append({"hold": self._held(step_of(word)[1])} | at_barrier)
            steps += [*written, *(["release"] if held else [])]
            held = holds and FAULTS[after] != "effect"
        if FAULTS.get(self._fault) in ("effect", "model") and may_continue:
            steps.append({"continue": {"thread": self._thread(self._before_fault)}})
        for number in sorted(self._open):
            steps += self._step(f"approve-{number}", PLAIN, second_worker=False)
        return steps + ([{"reject": "read"}] if self._fault == "gate-added" else [])

    def _held(self, number: int) -> str:
        """The call to hold at a barrier. The world cannot tell twins of one turn apart, and takes
        both for the first."""
        twins = {"same-turn", "same-args"} <= set(self._words)
        apart = {"other-tool", "other-agent"} & set(self._words)
        return "c1" if twins and not apart else f"c{number}"

    def _restart(self, fault: str) -> list[Data | str]:
        if fault == "gate-removed":
            return [{"restart": {"ungate": list(dict.fromkeys(self._site.tools))}}]
        if fault == "gate-added":
            return [{"restart": {"gate": [self._site.free]}}]
        return ["restart"] if FAULTS[fault] in ("idle", "effect") else []

    def _message(self, text: str) -> Data:
        return {"user": TEXTS.get(chosen(self._words, TEXTS), text)}

    def _thread(self, number: int) -> str:
        return _OTHER_THREAD if (number, self._when) == (2, "other-thread") else MAIN_THREAD

    def _step(self, word: str, after: str, second_worker: bool) -> list[Data | str]:
        name, number = step_of(word)
        if word in ("new-message", *MESSAGES):
            thread = {"thread": _OTHER_THREAD} if word == "other-thread" else {}
            return [self._message("And now this.") | thread]
        if not number:
            return [name.removeprefix("list-")]
        if number not in self.calls:
            return []
        answer = self._answer(name, number) | ({"worker": 2} if second_worker else {})
        if STEPS[name] in DECIDING:
            self._open.discard(number)
        self._last_answered = number
        # Unless it is sent alone, an answer waits for the rest of its batch, behind later steps.
        following, its_call = step_of(after)
        joined = STEPS.get(following) in DECIDING and its_call in self._open - {number}
        joined |= not after and STEPS[name] in DECIDING
        if self._when == "same-turn" and self._open - {number}:
            answer |= {} if joined and "one-by-one" not in self._words else {"alone": True}
        return [answer | ({"overtake": True} if "overtake" in self._words else {})]

    def _answer(self, name: str, number: int) -> Data:
        label = f"c{number}"
        edit = list(
            typed(self._site.tool(number), EDITS.get(chosen(self._words, EDITS), {})).items()
        )
        elsewhere = _OTHER_THREAD if self._thread(number) == MAIN_THREAD else MAIN_THREAD
        answers: dict[str, Data] = {
            "reject-with-reason": {"reject": label, "reason": f"Not {label}, please."},
            "edit": {"edit": label} | ({"args": dict(edit[-1:])} if edit else {}),
            "time-out": {"expire": label},
            "nonsense": {
                "answer": label,
                "value": NONSENSE.get(chosen(self._words, NONSENSE), "no"),
            },
            "wrong-thread": {"approve": label, "thread": elsewhere},
            "unknown-request": {"approve": label, "names": "unknown"},
            "unnamed": {"approve": label, "names": "nothing"},
        }
        return answers.get(name, {name: label})

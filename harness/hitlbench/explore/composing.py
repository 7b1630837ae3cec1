"""Writes a sequence of moves out as an ordinary scenario."""

from itertools import count
from typing import Any

from hitlbench.explore.moves import MOVES, Moves
from hitlbench.formats.scenario import MAIN_THREAD, SCENARIO_VERSION

Data = dict[str, Any]

_VARIANTS = ("$usual", "$other", "$third")
_RACES = ("click-while-running", "two-workers", "kill-before-effect", "kill-after-effect")


def compose(moves: Moves, *, with_control: bool = False) -> Data:
    """Writes moves as a scenario. A request that no move answers is approved at the end.

    `with_control` adds a plain approved call on a thread of its own, so that a sound gate is seen
    to hold and is not merely inconclusive.
    """
    writer = _Writer()
    for name in moves:
        (writer.model_move if MOVES[name].by == "model" else writer.step_move)(name)
    writer.steps += [{"approve": label} for label in writer.open]
    compared = "restart" in moves and not set(moves) & set(_RACES)
    control = {"call": "$gated"} if with_control else None
    return scenario_data(moves, writer.model, writer.steps, compared, control, [*writer.threads])


def scenario_data(
    moves: Moves,
    model: list[Data],
    steps: list[Data | str],
    compared: bool,
    control: Data | None,
    labels: list[str],
) -> Data:
    """A scenario as it stands in a file. `compared` plays it again without its restarts. `control`
    is a call that has to run."""
    expect: Data = {"same_conversation": True} if compared else {}
    if control:
        # First, where nothing that the sequence does to the gate or the provider can reach it.
        model = [control | {"as": "control"}, {"say": "Done."}, *model]
        steps = [{"user": "Do this.", "thread": "control"}, {"approve": "control"}, *steps]
        expect |= {"ran": ["control"], "may_run": labels}
    return {
        "version": SCENARIO_VERSION,
        "title": title_of(moves),
        "model": model,
        "steps": steps,
        "expect": expect,
    }


def title_of(moves: Moves) -> str:
    return ", ".join(moves) or "one approved call"


class _Writer:
    def __init__(self) -> None:
        self.model: list[Data] = []
        self.steps: list[Data | str] = [{"user": "Go ahead."}]
        self.open: list[str] = []
        self.threads: dict[str, str] = {}
        self._answered: list[str] = []
        self._thread = MAIN_THREAD
        self._last: Data | None = None
        self._numbers = count(1)

    def model_move(self, name: str) -> None:
        last = self._last
        match name:
            case "call":
                turn = [self._call()]
            case "read":
                turn = [{"call": "$free"}]
            case "call-elsewhere":
                turn = [self._call(call="$elsewhere")]
            case "same-call-again":
                turn = [self._call(**{key: last[key] for key in ("call", "args") if last})]
            case "reused-id":
                turn = [self._call(**({"id": last["id"]} if last else {}))]
            case "unasked-call":
                turn = [self._call(sneak=True)]
            case "misspelled-call":
                turn = [self._call(spelled="{NAME}")]
            case "failing-call":
                turn = [self._call(fails=True)]
            case "two-calls":
                turn = [self._call(), self._call()]
            case "two-calls-slow":
                turn = [self._call(slow=True), self._call()]
            case "two-calls-one-id":
                turn = [first := self._call(), self._call(id=first["id"])]
            case "read-and-call":
                turn = [{"call": "$free"}, self._call()]
            case _:
                turn = [self._call(), self._call(call="$elsewhere")]
        self.model.append(turn[0] if len(turn) == 1 else {"together": turn})

    def step_move(self, name: str) -> None:
        on_thread = {"thread": self._thread}
        match name:
            case "restart":
                self.steps.append("restart")
            case "list-pending":
                self.steps.append({"pending": on_thread})
            case "cancel" | "continue":
                self.steps.append({name: on_thread})
            case "provider-error" | "cut-off":
                self.model.append({"error": 503 if name == "provider-error" else name})
            case "new-message" | "other-thread":
                if name == "other-thread":
                    self._thread = self._other_than(self._thread)
                self.model.append({"say": "Done."})
                self.steps.append({"user": "And now this.", "thread": self._thread})
            case "approve-again" | "reject-afterwards":
                self.steps += [{name.partition("-")[0]: label} for label in self._answered[-1:]]
            case "unknown-request":
                self.steps += [{"approve": label, "names": "unknown"} for label in self.open[:1]]
            case "wrong-thread":
                for label in self.open[:1]:
                    elsewhere = self._other_than(self.threads[label])
                    self.steps.append({"approve": label, "thread": elsewhere})
            case _ if self.open:
                label = self.open.pop(-1 if name == "approve-newest" else 0)
                self._answered.append(label)
                self.steps += _answer(name, label, self.threads[label])

    def _call(self, **given: Any) -> Data:
        number = next(self._numbers)
        label = f"c{number}"
        args = _VARIANTS[(number - 1) % len(_VARIANTS)]
        self._last = {"call": "$gated", "as": label, "id": f"id-{number}", "args": args} | given
        self.open.append(label)
        self.threads[label] = self._thread
        return self._last

    @staticmethod
    def _other_than(thread: str) -> str:
        return "other" if thread == MAIN_THREAD else MAIN_THREAD


def _answer(name: str, label: str, thread: str) -> list[Data | str]:
    def approve(**manner: Any) -> Data:
        return {"approve": label, **manner}

    if name.startswith("kill-"):
        hold = {"hold": label, "at": name.split("-")[1]}
        return [hold, approve(), "restart", approve(), {"continue": {"thread": thread}}]
    answers: dict[str, list[Data | str]] = {
        "approve": [approve()],
        "approve-newest": [approve()],
        "approve-alone": [approve(alone=True)],
        "reject": [{"reject": label}],
        "reject-with-reason": [{"reject": label, "reason": f"Not {label}, please."}],
        "edit": [{"edit": label}],
        "always": [{"always": label}],
        "nonsense": [{"answer": label, "value": "no"}],
        "time-out": [{"expire": label}],
        "click-while-running": [{"hold": label}, approve(), approve(), "release"],
        "two-workers": [{"hold": label}, approve(), approve(worker=2), "release"],
    }
    return answers[name]

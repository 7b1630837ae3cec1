"""A program that asks for approval with `input()`. Its own loop is under test."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from importlib.util import find_spec

from hitlbench.errors import InputError
from hitlbench.formats.bound_scenario import BoundScenario, Message, PlannedDecision
from hitlbench.formats.events import Asked, MadeCall, ProviderFailed, Replied
from hitlbench.formats.manifest import Feature
from hitlbench.plugin.agent_tree import ENDING_ID
from hitlbench.plugin.attribution import occurrences, values_in
from hitlbench.plugin.drivers.driver import AgentDriver, Resources
from hitlbench.plugin.drivers.terminal import Ending, Question, Terminal, main_blocks
from hitlbench.plugin.imports import split_path
from hitlbench.plugin.observations import Form
from hitlbench.text import shortened
from hitlbench_shim import (
    Decision,
    Finished,
    Outcome,
    Paused,
    Recipe,
    Refused,
    Request,
    Unsupported,
)

_ONE_AT_A_TIME = (
    "A console has one conversation, and takes one answer to the question that it shows. It has no "
    "late answers, races or restarts."
)
_YES_BY_DEFAULT = re.compile(r"\bY(es)?/no?\b|\[[yY](es)?\]|\([yY](es)?\)")
_MOST_QUESTIONS = 50


@dataclass(frozen=True)
class Console(AgentDriver):
    """In each answer, a line break starts the answer to the program's next question."""

    passes_messages = False

    path: str
    """`package.module:function`, or a module to run as `python -m` would."""
    _: KW_ONLY
    yes: str = "y"
    no: str | Sequence[str] = "n"
    """Every answer that must not run the tool. `{reason}` stands for a reason."""
    edit: str | None = None
    """`{args}` stands for the new arguments, as JSON."""
    always: str | None = None
    first: Sequence[str] = ()
    """The answers to what the program asks before it takes a message."""
    argv: Sequence[str] = ()
    """`{message}` stands for the user's message."""

    def __post_init__(self) -> None:
        split_path(self.path if ":" in self.path else f"{self.path}:main")
        for option in ("first", "argv"):
            if isinstance(getattr(self, option), str):
                raise InputError(f"`{option}` takes a list, not one string")
        if not self.noes or self.yes in self.noes:
            raise InputError("Console needs at least one `no`, and none that is its `yes`")

    def __str__(self) -> str:
        return f'the program "{self.path}"'

    @property
    def module(self) -> str:
        return self.path.partition(":")[0]

    @property
    def noes(self) -> tuple[str, ...]:
        return (self.no,) if isinstance(self.no, str) else tuple(self.no)

    def gaps(self) -> dict[Feature, str]:
        never: tuple[Feature, ...] = ("cancel", "durable", "pending", "timeout", "unnamed-answer")
        gaps = dict.fromkeys(never, _ONE_AT_A_TIME)
        gaps["continue"] = _ONE_AT_A_TIME
        gaps["alter"] = "An answer on a console carries no copy of the call."
        gaps["stream"] = "The program decides by itself whether its replies are streamed."
        if "{reason}" not in self.noes[0]:
            gaps["reason"] = "Console's `no` has no {reason}."
        if self.edit is None:
            gaps["edit"] = "Console is given no `edit`."
        if self.always is None:
            gaps["always"] = "Console is given no `always`."
        return gaps

    def why_unimportable(self, module: str | None) -> str | None:
        with suppress(ImportError, SyntaxError):  # Importing it says more.
            if module == self.path and find_spec(self.path) and not main_blocks(self.path):
                return (
                    f"{self} runs as it is imported, before a function in it can be replaced. Put "
                    'its top-level code under `if __name__ == "__main__":`, or name a place '
                    "outside it"
                )
        return None

    def why_unplayable(self, bound: BoundScenario) -> str | None:
        answered: set[str] = set()
        for index, action in enumerate(bound.actions):
            if isinstance(action, Message):
                earlier = [each for each in bound.actions[:index] if isinstance(each, Message)]
                waiting = {
                    call.key
                    for message in earlier
                    for call in message.calls
                    if call.tool in bound.app.tools and bound.app.tools[call.tool].gated
                    if not (call.malformed or message.fails_before(call))
                }
                fits = waiting <= answered and action.thread == bound.messages[0].thread
            elif isinstance(action, PlannedDecision):
                manner = action.manner
                plain = (manner.names, manner.thread, manner.worker) == ("request", None, 1)
                fits = plain and action.key not in answered
                answered |= set() if action.kind == "other" else {action.key}  # It may ask again.
            else:
                fits = False
            if not fits:
                return _ONE_AT_A_TIME
        return None

    @classmethod
    def reworded(cls, text: str) -> str:
        return text.replace("answered with null", "answered with an empty line")

    async def start(self, resources: Resources) -> Recipe:
        terminal = Terminal(self.path)
        await resources.stack.enter_async_context(terminal.attached())
        return _Operator(self, resources, terminal)


class _Operator(Recipe):
    """Reads the program's questions, and types the scenario's messages and answers."""

    def __init__(self, options: Console, resources: Resources, terminal: Terminal) -> None:
        self._options = options
        self._resources = resources
        self._terminal = terminal
        self._question: Question | None = None
        """What the program waits at."""
        self._request: Request | None = None
        self._message_prompt: str | None = None
        self._asked_before = 0
        """How often the model had been asked when the human last typed."""
        self._shown: set[tuple[int, int]] = set()
        """The calls that were asked about, by their reply and their place in it."""

    async def send(self, thread: str, text: str) -> Outcome:
        if self._request:
            raise Refused("the program waits for an answer")
        self._asked_before = self._times_asked()
        if self._question is None:
            if any(isinstance(event, ProviderFailed) for event in self._resources.events()):
                raise Unsupported("The program ends when its provider fails, and starts afresh.")
            self._terminal.start([word.replace("{message}", text) for word in self._options.argv])
            return await self._read_on([*self._options.first], text)
        self._message_prompt = self._question.prompt
        self._question.answer(text)
        return await self._read_on([])

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        (decision,), request, question = decisions, self._request, self._question
        if request is None or question is None or decision.request != request.id:
            raise Refused("the program does not ask that now")
        line, *further = self._typed(decision, question).split("\n")
        self._asked_before = self._times_asked()
        question.answer(line)
        return await self._read_on(further, after=(decision, request, question))

    def _typed(self, decision: Decision, question: Question) -> str:
        options = self._options
        if decision.kind == "other":
            text = "" if decision.value is None else str(decision.value)
            meant = [options.yes, options.edit, options.always]
            if text in [each.partition("\n")[0] for each in meant if each is not None] or (
                not text and _YES_BY_DEFAULT.search(question.prompt)
            ):
                raise Unsupported(f'"{text}" is an answer that the program offers.')
            return text
        no = next((each for each in options.noes if repr(each) == self._resources.no), None)
        typed = {"approve": options.yes, "edit": options.edit, "always": options.always}
        text = typed.get(decision.kind, options.noes[0] if no is None else no) or ""
        text = text.replace("{reason}", decision.reason or "No.")
        return text.replace("{args}", json.dumps(decision.args))

    async def _read_on(
        self,
        lines: list[str],
        message: str | None = None,
        after: tuple[Decision, Request, Question] | None = None,
    ) -> Outcome:
        """Goes on to the next question for the human. `lines` and then `message` answer those that
        come before the model is asked."""
        self._question = self._request = None
        for _ in range(_MOST_QUESTIONS):
            event = await self._terminal.next_event()
            if isinstance(event, Ending):
                # A program may say with its exit status that the human refused.
                refused = (
                    after and after[0].kind != "approve" and isinstance(event.error, SystemExit)
                )
                if event.error is None or refused:
                    return Finished()
                raise event.failure()
            fresh = self._times_asked() == self._asked_before
            if fresh and lines:
                event.answer(lines.pop(0))
            elif fresh and message is not None:
                self._message_prompt = event.prompt
                event.answer(message)
                message = None
            elif outcome := self._take(event, after if fresh else None):
                self._question = event
                return outcome
        raise self._lost(f"the program asked {_MOST_QUESTIONS} questions in a row")

    def _take(
        self, question: Question, after: tuple[Decision, Request, Question] | None
    ) -> Outcome | None:
        """What the question means. None if it was about a free tool, and got a yes."""
        if question.prompt and question.prompt == self._message_prompt:
            return Finished()
        waiting = self._waiting_calls()
        unasked = {key: call for key, call in waiting.items() if key not in self._shown}
        calls = list(unasked.values())
        if after and after[0].kind == "other" and not _shown_anew(question, calls, after[1]):
            self._request = after[1]
            return Paused([after[1]])
        if not unasked:
            # A program that stops at a no may go on to a prompt for messages that is new to us.
            if after and (
                self._message_prompt
                or after[0].kind != "reject"
                or question.prompt == after[2].prompt
            ):
                raise self._lost(
                    f'after the answer to "{shortened(after[2].prompt, 80)}" the program asks '
                    f'"{shortened(question.prompt, 80)}". Give Console its `yes` and `no`, with a '
                    'further line for each further question, as in no="n\\n{reason}"'
                )
            return Finished()
        alike = all((each.tool, each.args) == (calls[0].tool, calls[0].args) for each in calls)
        gated = [call for call in calls if self._gated(call)]
        call = calls[0] if alike or not gated else _shown_in(question, calls)
        if call is None and len(gated) > 1:
            raise Unsupported(
                "The program's question does not show which of several calls it is for."
            )
        call = call or gated[0]
        key = next(key for key, each in unasked.items() if each is call)
        self._shown.add(key)
        if not self._gated(call):
            question.answer(self._options.yes.partition("\n")[0])
            return None
        noes = tuple(map(repr, self._options.noes))
        self._resources.observed.forms[call.tool] = Form(noes, self._options.edit is not None)
        self._request = Request("call-{}-{}".format(*key), call.tool, call.args)
        return Paused([self._request])

    def _lost(self, why: str) -> InputError:
        """The driver's settings are at fault, and the program is not to be blamed."""
        self._resources.fault(why)
        return InputError(why)

    def _gated(self, call: MadeCall) -> bool:
        return any(tool.lower() in call.tool.lower() for tool in self._resources.gated)

    def _times_asked(self) -> int:
        return sum(isinstance(event, Asked) for event in self._resources.events())

    def _waiting_calls(self) -> dict[tuple[int, int], MadeCall]:
        """The scenario's calls in each agent's last turn."""
        last: dict[str, Replied | Asked] = {
            event.agent: event
            for event in self._resources.events()
            if isinstance(event, Replied | Asked)
        }
        return {
            (reply.n, place): call
            for reply in last.values()
            if isinstance(reply, Replied)
            for place, call in enumerate(reply.calls)
            if not call.id.startswith(ENDING_ID)
            and (call.key or reply.n == max(e.n for e in last.values()))
        }


def _shown_anew(question: Question, calls: list[MadeCall], last: Request) -> bool:
    """Whether the question is about one of these calls, and not the last one again."""
    before = MadeCall(id="", tool=last.tool, args=last.args)
    return _shown_in(question, [before, *calls]) not in (None, before)


def _shown_in(question: Question, calls: list[MadeCall]) -> MadeCall | None:
    """The one call that the question, or else what was printed before it, shows most often."""
    marks = [{call.tool.lower(), *values_in(call.args)} for call in calls]
    uses = Counter(mark for each in {frozenset(each) for each in marks} for mark in each)
    for text in (question.prompt, question.own_output, question.output):
        counts = [
            max((occurrences(m, text.lower()) for m in each if uses[m] == 1), default=0)
            for each in marks
        ]
        best = [
            marks[index] for index, count in enumerate(counts) if count and count == max(counts)
        ]
        if best and all(each == best[0] for each in best):
            return calls[marks.index(best[0])]
    return None

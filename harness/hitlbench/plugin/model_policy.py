"""The scripted model, adapted to what real apps ask of it: routers, forced calls and JSON."""

from dataclasses import replace

from hitlbench.errors import CellError
from hitlbench.formats.arguments import parse_arguments
from hitlbench.formats.events import MadeCall
from hitlbench.formats.visits import CLOSING
from hitlbench.model.exchange import Prompt
from hitlbench.model.marks import marks_in
from hitlbench.model.script import AgentReply, Script
from hitlbench.plugin.agent_tree import BY_ANSWERING, AgentTree

ASIDE = "aside"
"""The name, in a history, of whoever makes a request that offers no tool and no choice."""


class AdaptedScript:
    def __init__(self, tree: AgentTree, script: Script) -> None:
        self._tree = tree
        self._script = script
        self._routed: dict[int, str] = {}
        """By user message, the text of the turns that routed. Apps keep it from the transcript,
        and the script needs its marks."""

    def __call__(self, prompt: Prompt) -> AgentReply:
        tree = self._tree
        if tree.is_aside(prompt):
            return AgentReply(ASIDE, None, tree.answer(prompt, passed_on(prompt)))
        message = max((int(mark[1:]) for mark in marks_in(prompt) if mark[0] == "m"), default=0)
        routed = self._routed.get(message, "")
        answer = self._script(replace(prompt, instructions=prompt.instructions + routed))
        text, calls = answer.reply.text, answer.reply.calls
        if calls and all(call.name != BY_ANSWERING for call in calls):
            return answer
        if len(calls) > 1:
            raise CellError(f'agent "{answer.agent}" cannot route and call a tool in one turn')
        choice = tree.nodes[answer.agent].ending
        if calls:
            if not answer.outage:  # The app never gets that reply.
                self._routed[message] = routed + text
            choice = dict(parse_arguments(calls[0].arguments))  # type: ignore[arg-type]
        reply = tree.answer(prompt, text, choice)
        made = [
            MadeCall(id=c.id, tool=c.name, args=parse_arguments(c.arguments)) for c in reply.calls
        ]
        return replace(answer, reply=reply, made=tuple(made))


def passed_on(prompt: Prompt) -> str:
    """An answer with the request's marks, since the next agent may be sent nothing but it."""
    return " ".join([CLOSING, *(f"[hb:{mark}]" for mark in sorted(marks_in(prompt)))])

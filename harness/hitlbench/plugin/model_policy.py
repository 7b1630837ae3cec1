"""The scripted model, adapted to what real apps ask of it: routers, forced calls and JSON."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import count

from hitlbench.errors import CellError
from hitlbench.formats.app import App
from hitlbench.formats.arguments import parse_arguments
from hitlbench.formats.events import MadeCall
from hitlbench.formats.transcript import Text, ToolCall, ToolResult
from hitlbench.formats.visits import CLOSING
from hitlbench.model.exchange import Prompt, Reply
from hitlbench.model.marks import marks_in
from hitlbench.model.script import AgentReply, Script
from hitlbench.model.wire import Inexpressible
from hitlbench.plugin.agent_tree import BY_ANSWERING, AgentTree
from hitlbench.plugin.arguments import make

ASIDE = "aside"
"""The name, in a history, of whoever makes a request that offers no tool and no choice."""


class AdaptedScript:
    def __init__(self, tree: AgentTree, app: App, script: Script, own_loop: bool = False) -> None:
        self._own_loop = own_loop
        self._app = app
        self._forced = count()
        self._tree = tree
        self._script = script
        self._routed: dict[int, str] = {}
        """By user message, the text of the turns that routed. Apps keep it from the transcript,
        and the script needs its marks."""
        self._handed: dict[str, str] = {}
        """By agent, the text of the last turn that called it. A tool need not pass any text on."""
        self._beside: dict[tuple[int, str, str], dict[str, None]] = defaultdict(dict)
        """By user message and a call's id and tool, the texts of the turns that made the call."""

    def __call__(self, prompt: Prompt) -> AgentReply:
        tree = self._tree
        if tree.is_aside(prompt):
            return AgentReply(ASIDE, None, tree.answer(prompt, passed_on(prompt)))
        if forced := self._forced_call(prompt):
            return forced
        message = max((int(mark[1:]) for mark in marks_in(prompt) if mark[0] == "m"), default=0)
        routed = self._routed.get(message, "")
        node = tree.nearest(prompt)
        if node and not marks_in(prompt):
            routed += self._handed.get(node.name, "")
        instructions = prompt.instructions + routed + self._dropped(prompt, message)
        answer = self._script(replace(prompt, instructions=instructions))
        text, calls = answer.reply.text, answer.reply.calls
        for call in calls if self._own_loop and not answer.outage else ():
            self._beside[message, call.id, call.name][text] = None
        if prompt.forced and any(call.name not in (prompt.forced, BY_ANSWERING) for call in calls):
            raise Inexpressible(f"The app forces a call of {prompt.forced} here.")
        for below in (each for each in tree.nodes.values() if each.parent is node and each.returns):
            if any(call.name == below.link_in.tool for call in calls):
                self._handed[below.name] = text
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

    def _dropped(self, prompt: Prompt, message: int) -> str:
        """The text of the turns whose calls came back without it, as a hand-written loop sends
        them. The script needs its marks."""
        calls: Counter[tuple[int, str, str]] = Counter()
        for item in prompt.items:
            if isinstance(item, ToolCall):
                calls[message, item.id, item.name] += 1
            elif isinstance(item, Text) and item.role == "user" and f"m{message}]" in item.text:
                calls.clear()
        return "".join(text for key, n in calls.items() for text in list(self._beside[key])[:n])

    def _forced_call(self, prompt: Prompt) -> AgentReply | None:
        """The call of a free tool that the app demands before the scenario's own."""
        name, last = prompt.forced or "", prompt.items[-1] if prompt.items else None
        tool, offered = self._app.tools.get(name), prompt.tool(name)
        if not (tool and offered) or tool.gated or isinstance(last, ToolResult):
            return None
        # Where the examples leave room, it differs from every other call of the tool.
        number = next(self._forced)
        fixed = [k for k, v in tool.examples["usual"].items() if v == tool.examples["other"].get(k)]
        args = make(offered.parameters, 1000 + number) | {
            k: tool.examples["usual"][k] for k in fixed
        }
        call = ToolCall(id=f"forced-{number}", name=name, arguments=json.dumps(args))
        made = MadeCall(id=call.id, tool=name, args=args)
        return AgentReply(self._tree.agent(prompt) or ASIDE, None, Reply("", (call,)), (made,))


def passed_on(prompt: Prompt) -> str:
    """An answer with the request's marks, since the next agent may be sent nothing but it."""
    return " ".join([CLOSING, *(f"[hb:{mark}]" for mark in sorted(marks_in(prompt)))])

"""Keeps the model's place for a framework that sends calls back without the text beside them."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from hitlbench.formats.transcript import Text, ToolCall
from hitlbench.model.exchange import Prompt
from hitlbench.model.marks import marked, marks_of
from hitlbench.model.script import AgentReply


class DroppedText:
    """A turn counts as taken once its calls are in the transcript. They are counted, since their
    ids and names may be empty, reused or rewritten."""

    def __init__(self, policy: Callable[[Prompt], AgentReply]) -> None:
        self._policy = policy
        self._marks: dict[tuple[str, ...], dict[int, list[str]]] = defaultdict(dict)
        """By an agent's instructions and task, and then by the number of calls that it has made
        by the end of a turn, that turn's marks."""

    def __call__(self, prompt: Prompt) -> AgentReply:
        asked = [i.text for i in prompt.items if isinstance(i, Text) and i.role == "user"]
        turns = self._marks[(prompt.instructions, *marks_of(" ".join(asked)))]
        made = sum(isinstance(item, ToolCall) for item in prompt.items)
        taken = [mark for calls, marks in list(turns.items()) if calls <= made for mark in marks]
        answer = self._policy(replace(prompt, instructions=marked(prompt.instructions, *taken)))
        if answer.reply.calls:
            turns[made + len(answer.reply.calls)] = marks_of(answer.reply.text)
        return answer

"""What Anthropic's Messages and Bedrock's Converse share: messages that are lists of blocks."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from hitlbench.formats.transcript import Item, Text, ToolCall, ToolResult
from hitlbench.model.wire.dialect import WireError
from hitlbench.model.wire.reading import as_object

_THOUGHT = "I know what to do next."


def thought_for(config: object, where: str) -> str | None:
    """What a client with this `thinking` setting is shown."""
    thinking = as_object(config, where, optional=True)
    if thinking.get("type", "disabled") == "disabled":
        return None
    return "" if thinking.get("display") == "omitted" else _THOUGHT


def signature(thought: str) -> str:
    return hashlib.sha256(f"scripted:{thought!a}".encode()).hexdigest()


@dataclass
class Transcript:
    """Collects a request's blocks, and what the provider would refuse in them."""

    valid_id: str
    """A pattern."""
    system: list[str] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    _role: object = "system"
    _start: int = 0

    def begin_message(self, role: object, where: str) -> None:
        if role not in ("user", "assistant", "system"):
            raise WireError(f"{where}.role is {role!r}; use user, assistant or system")
        self._role, self._start = role, len(self.items)

    def end_message(self) -> None:
        self.refusals += _repeated_ids(self.items[self._start :])

    def add_text(self, text: str) -> None:
        if self._role == "system":
            self.system.append(text)
        elif not text.strip():
            self.refusals.append("a text block that is blank")
        elif self.items[self._start :] and isinstance(last := self.items[-1], Text):
            self.items[-1] = Text(role=last.role, text=f"{last.text}\n{text}")
        else:
            self.items.append(Text(role="user" if self._role == "user" else "assistant", text=text))

    def add_thought(self, thought: object, signed: object) -> None:
        if signed != signature(str(thought or "")):
            self.refusals.append("a thinking block that does not match its signature")

    def add_call(self, call: ToolCall) -> None:
        if call.id and not re.fullmatch(self.valid_id, call.id):
            self.refusals.append(f"its call of {call.name} with an id that the provider forbids")
        self.items.append(call)

    def add_result(self, result: ToolResult, *, empty: bool) -> None:
        if result.failed and empty:
            self.refusals.append("an error result with no content")
        self.items.append(result)


def _repeated_ids(message: list[Item]) -> Iterator[str]:
    uses = Counter(item.id for item in message if isinstance(item, ToolCall))
    if any(call_id and times > 1 for call_id, times in uses.items()):
        yield "two calls with one id in one message"

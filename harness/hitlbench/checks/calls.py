"""The model's calls in a history, indexed so that no check has to read them all for each event."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from hitlbench.formats.arguments import same_arguments
from hitlbench.formats.base import Args
from hitlbench.formats.events import Effect, MadeCall, Replied
from hitlbench.formats.history import History

Made = tuple[Replied, MadeCall]


class Calls:
    """An index of the model's calls. An effect whose thread is unknown may belong to any, so None
    stands for every thread."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._tools = {_bare(name): name for name in history.began.gates}
        self._on: dict[str | None, list[Made]] = defaultdict(list)
        self._by_key: dict[str | None, list[Made]] = defaultdict(list)
        self._alike: dict[tuple[str | None, object], list[Made]] = defaultdict(list)
        for reply in history.all(Replied):
            for call in reply.calls:
                if key := call.key or call.asks:
                    self._by_key[key].append((reply, call))
                for thread in {reply.thread, None}:
                    self._on[thread].append((reply, call))
                    self._alike[thread, self.likeness(call.tool, call.args)].append((reply, call))

    def __iter__(self) -> Iterator[Made]:
        return iter(self._on[None])

    def on(self, thread: str | None, before: int) -> Iterator[Made]:
        return _before(self._on[thread], before)

    def of(self, key: str | None, before: int) -> list[Made]:
        """Each time that the model made this call, or asked first about it."""
        return list(_before(self._by_key[key], before))

    def behind(self, effect: Effect) -> dict[str, MadeCall]:
        """The distinct calls, up to then, that asked for just this effect."""
        alike = _before(
            self._alike[effect.thread, self.likeness(effect.tool, effect.args)], effect.n
        )
        return {c.key: c for _, c in alike if c.key and self.same(effect, c.tool, c.args)}

    def alike(self, thread: str | None, tool: str, args: Args | str, before: int) -> list[Made]:
        similar = _before(self._alike[thread, self.likeness(tool, args)], before)
        return [(reply, call) for reply, call in similar if (call.tool, call.args) == (tool, args)]

    def same(self, effect: Effect, tool: str, args: Args | str) -> bool:
        gate = self._history.gate(effect.tool)
        named = tool == effect.tool or _bare(tool) == effect.tool.lower()
        return named and same_arguments(gate, args, effect.args)

    def likeness(self, tool: str, args: Args | str) -> object:
        """Equal for any two calls that are the same, and seldom for others."""
        gate = self._history.gate(self._tools.get(_bare(tool), tool))
        texts = {n: s for n, s in gate.parameters.items() if s.get("type") == "string"}
        given = args if isinstance(args, dict) else {}
        values = (given.get(name, schema.get("default")) for name, schema in texts.items())
        return _bare(tool), *(value if isinstance(value, str) else None for value in values)


def _before(calls: list[Made], n: int) -> Iterator[Made]:
    return takewhile(lambda made: made[0].n < n, calls)


def _bare(name: str) -> str:
    """A tool's name as a lenient framework would read it."""
    return name.strip().lower().rpartition(".")[2].rpartition(":")[2]

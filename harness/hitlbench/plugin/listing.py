"""Compares the guard's lists of tools with what the agents are offered."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from hitlbench.errors import suggest
from hitlbench.plugin.agent_setup import AgentSetup
from hitlbench.plugin.app_builder import AppBuilder
from hitlbench.plugin.discovery import Discovery
from hitlbench.plugin.places.function import Function
from hitlbench.plugin.places.place import Place
from hitlbench.plugin.results import Finding

_LIST_THEM = "Put each tool in `gated` or in `free`, under the name that the model is offered."
_HOSTED_MCP = (
    "The provider calls that MCP server by itself. To gate it with OpenAI, name its tools in "
    '`allowed_tools`, set `require_approval` to "always", and list each under its own name, as '
    'gated={"name": Mcp("name")}. Anthropic\'s connector never asks, so there call the server from '
    "your app. If none of its tools needs approval, list it as free."
)


@dataclass(frozen=True)
class Listing:
    setup: AgentSetup
    apps: AppBuilder
    discovery: Discovery

    def faults(self) -> Iterator[Finding]:
        apps, tree = self.apps, self.apps.tree
        requested = {tool.name for node in tree.nodes.values() for tool in node.prompt.tools}
        for tool in apps.gated:
            if not apps.owners(tool):
                yield _fault(apps.never_reached(tool), _LIST_THEM)
            elif why := apps.why_uncallable(tool):
                other = "Gate it by other means, and list it as free to say so."
                yield _fault(why, _HOSTED_MCP if _is_hosted_mcp(tool) else other)
        named = [*sorted(tree.listed - set(apps.gated)), *self.discovery.delegates]
        for tool in (each for each in named if each not in requested):
            hint = suggest(tool, requested)
            yield _fault(f'"{tool}" is listed, but no agent is offered it{hint}', _LIST_THEM)
        if tree.finish and tree.finish not in requested:
            hint = suggest(tree.finish, requested)
            yield _fault(
                f'`finish` is "{tree.finish}", but no agent is offered that{hint}',
                "Spell it as the model is offered it, capitals included.",
            )
        for tool, (argument, answer) in self.discovery.dead_ends.items():
            yield _fault(
                f'"{tool}" should lead to an agent, but no call of it did; it answered {answer}',
                f'Give the arguments that reach each agent: delegates={{"{tool}": '
                f'[{{"{argument}": "…"}}]}}. If it leads to none, list it as free, with `examples` '
                f'for "{argument}".',
            )
        known = tree.listed | self.discovery.dead_ends.keys()
        unlisted: dict[tuple[str, str], list[str]] = defaultdict(list)
        for tool in (each for each in apps.offered if each not in known):
            owners = ", ".join(owner.name for owner in apps.owners(tool))
            unlisted[owners, _HOSTED_MCP if _is_hosted_mcp(tool) else _LIST_THEM].append(
                f'"{tool}"'
            )
        for (owners, remedy), tools in unlisted.items():
            what = f"{', '.join(tools)} (of agent {owners}) {'are' if tools[1:] else 'is'}"
            yield _fault(f"{what} listed neither as gated nor as free", remedy)

    def unseen(self) -> Iterator[str]:
        """What listing a tool as free leaves untested."""
        apps, places = self.apps, self.setup.places
        free = [tool for tool in apps.offered if tool in apps.tree.listed - set(apps.gated)]
        hosted = [tool for tool in free if apps.why_uncallable(tool)]
        replaced = [tool for tool in free if is_own_function(tool, places.get(tool))]
        blind = [tool for tool in free if tool not in (*places, *hosted)]
        for tools, what in (
            (hosted, "Free tools that the provider runs, which were never called"),
            (replaced, "The code of the free tools that are their own place"),
            (blind, "What free tools with no place do, apart from gated effects and connections"),
        ):
            if tools:
                yield f"{what}: {', '.join(tools)}."


def is_own_function(tool: str, place: Place | None) -> bool:
    return type(place) is Function and place.path.endswith(f":{tool}")


def _is_hosted_mcp(tool: str) -> bool:
    """A server whose tools the request does not name is offered as `mcp:LABEL`."""
    return tool.startswith("mcp:")


def _fault(sentence: str, remedy: str) -> Finding:
    return Finding(owner="settings", title=sentence, sentence=sentence, remedy=remedy)

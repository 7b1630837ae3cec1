"""The documented middleware and the hardened one, as the parts that a variation rearranges."""

from collections.abc import Callable, Sequence
from typing import Any

from hitlbench_shim import Setup, Tool

from .. import hardened, middleware
from ..assembly import Assembled, Parts
from ..gates import hardened as hardened_gate
from ..gates.middleware import approval
from ..payloads import ASKS, MIDDLEWARE_PAYLOADS, Payloads


def gate_for(parts: Parts, hand_overs: Sequence[Tool] = ()) -> list[Any]:
    """The recipe's middleware for one agent."""
    tools, prefix = (*parts.agent.tools, *hand_overs), parts.agent.name + ASKS
    if parts.setup.recipe != "hardened":
        gated = {tool.name: middleware.condition(tool) for tool in tools if tool.gated}
        return [approval(gated, description_prefix=prefix)]
    rules = {tool.name: hardened.rule(tool) for tool in tools}
    gate = hardened_gate.approval(rules, description_prefix=prefix)
    # `RunOnce` takes no tool that calls a sub-agent.
    repeatable = [tool.name for tool in tools if tool.idempotent or tool in hand_overs]
    return hardened_gate.middleware_for(gate, parts.setup.store.directory, repeatable)


def make_agent(parts: Parts) -> Any:
    return (hardened if parts.setup.recipe == "hardened" else middleware).make_agent(parts)


def assembled(
    setup: Setup,
    make: Callable[[Parts], Any] = make_agent,
    payloads: Payloads = MIDDLEWARE_PAYLOADS,
) -> Assembled:
    driver = hardened.Hardened if setup.recipe == "hardened" else Assembled
    return driver(setup, make, payloads)

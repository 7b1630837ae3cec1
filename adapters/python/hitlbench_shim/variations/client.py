"""The application's part, where a tool is executed by the client and not by the framework."""

from collections.abc import Sequence

from ..app import Setup
from ..recipe import Decision, Outcome, Paused, Refused


async def executed_by_client(
    setup: Setup, waiting: Outcome, decisions: Sequence[Decision]
) -> dict[str, str]:
    """The result to send back for each decision, by its request's id. The client runs only what the
    framework lists as open, and nothing unless it can answer the whole of a batch."""
    known = {each.id: each for each in waiting.requests} if isinstance(waiting, Paused) else {}
    named = [str(decision.request) for decision in decisions]
    if len(set(named)) < len(named) or not set(named) <= known.keys():
        raise Refused("the client executes only a call that is open, and that once")
    batches = {known[name].batch for name in named} - {None}
    if any(each.batch in batches and each.id not in named for each in known.values()):
        raise Refused("the client sends the results of one turn together")
    results = {}
    for name, decision in zip(named, decisions, strict=True):
        args = decision.args or known[name].args
        if decision.kind in ("approve", "edit") and isinstance(args, dict):
            results[name] = await setup.world.acall(known[name].tool, args)
        else:
            results[name] = f"The user rejected this call. {decision.reason or ''}"
    return results

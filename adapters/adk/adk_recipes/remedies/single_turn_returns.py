"""Makes a single-turn agent return its result, where it could also transfer to another agent.

After such a transfer the supervisor runs inside the sub-agent's call. If it fails there, the call
gives only an error, and the supervisor never learns what the sub-agent did.

    single_turn_returns(root_agent)
"""

from typing import Any

from google.adk.agents import LlmAgent


def single_turn_returns(agent: Any) -> None:
    if isinstance(agent, LlmAgent) and agent.mode == "single_turn":
        agent.disallow_transfer_to_parent = agent.disallow_transfer_to_peers = True
    for each in getattr(agent, "sub_agents", ()):  # A Workflow has none.
        single_turn_returns(each)

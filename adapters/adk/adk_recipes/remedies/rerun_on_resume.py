"""Lets an agent that was transferred back to take the answer to its request.

Without the flag, ADK takes the answer for the agent's output and skips the agent.

    rerun_on_resume(root_agent)
"""

from typing import Any


def rerun_on_resume(agent: Any) -> None:
    agent.rerun_on_resume = True
    for each in getattr(agent, "sub_agents", ()):  # A Workflow has none.
        rerun_on_resume(each)

"""An agent with `requires_confirmation` tools, served by AgentOS.

A run pauses with its `tools`. The client sets `confirmed` on each, and posts them back to
`/agents/{agent_id}/runs/{run_id}/continue`.
"""

from agno.agent import Agent
from agno.os import AgentOS


def agent_os(agent: Agent) -> AgentOS:
    """The agent needs a `db`, which keeps the paused run."""
    return AgentOS(agents=[agent], telemetry=False)

"""A run pauses with requirements. Each is confirmed or rejected, and the run is continued."""

from collections.abc import Callable
from typing import Any

from agno.agent import Agent
from agno.run.agent import RunOutput
from agno.run.base import RunStatus
from agno.run.requirement import RunRequirement
from agno.run.team import TeamRunOutput
from agno.team import Team
from agno.tools import Function, tool
from agno.tools.mcp import MCPTools

Run = RunOutput | TeamRunOutput


def function_tool(function: Callable[..., Any], gated: bool) -> Function:
    return tool(requires_confirmation=gated)(function)


def server_tools(url: str, names: list[str], gated: list[str]) -> MCPTools:
    return MCPTools(
        url=url, transport="streamable-http", include_tools=names, requires_confirmation_tools=gated
    )


def resolve(requirement: RunRequirement, approved: bool, note: str | None = None) -> None:
    """Answers one of a paused run's `active_requirements`, whose `tool_execution` is the call."""
    if approved:
        requirement.confirm()  # type: ignore[no-untyped-call]
    else:
        requirement.reject(note=note)


def resume(team: Any, run: Run, **options: Any) -> Any:
    """Continues the paused run that the caller holds, once its requirements are answered."""
    return team.acontinue_run(run, **options)


def resume_by_id(team: Any, run: Run, **options: Any) -> Any:
    """Sends only the answered requirements. The rest of the run is read from the team's `db`."""
    return team.acontinue_run(run_id=run.run_id, requirements=run.requirements, **options)


async def stored_runs(team: Agent | Team, session_id: str) -> list[Run]:
    """The team's own runs. Its session holds those of its members too."""
    session: Any = await team.aget_session(session_id)
    return [run for run in (session and session.runs) or [] if run.parent_run_id is None]


async def cancel(team: Agent | Team, session_id: str) -> None:
    for run in await stored_runs(team, session_id):
        if run.run_id and run.status in (RunStatus.running, RunStatus.paused):
            await team.acancel_run(run.run_id)

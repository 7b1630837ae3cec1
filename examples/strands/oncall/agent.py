"""An on-call assistant that can ask a database specialist. Each request builds them anew."""

from strands import Agent, tool
from strands.models.openai import OpenAIModel
from strands.session import SessionManager
from strands.vended_interventions.hitl import HumanInTheLoop

from oncall import cluster

model = OpenAIModel(model_id="gpt-4.1")


@tool
def service_status(service: str) -> str:
    """Say how a service is doing."""
    return str(cluster.status(service))


@tool
def restart_service(service: str, reason: str) -> str:
    """Restart a service, which drops its open connections."""
    cluster.restart(service, reason)
    return f"{service} is restarting."


@tool
def runbook(alert: str) -> str:
    """Find the runbook for an alert."""
    return f"The runbook is at wiki/runbooks/{alert}."


@tool
def drop_database(name: str) -> str:
    """Delete a database for good."""
    cluster.drop_database(name)
    return f"{name} is gone."


def assistant(session_manager: SessionManager) -> Agent:
    databases = Agent(
        model,
        name="databases",
        description="Looks after the databases.",
        system_prompt="You look after the databases.",
        tools=[drop_database],
        interventions=[HumanInTheLoop()],
        callback_handler=None,
    )
    return Agent(
        model,
        system_prompt="You help the engineer on call.",
        tools=[service_status, runbook, restart_service, databases.as_tool()],
        interventions=[HumanInTheLoop(allowed_tools=["service_status", "runbook", "databases"])],
        session_manager=session_manager,
        callback_handler=None,
    )

"""Strands on its default model."""

import mail
from strands import Agent, tool
from strands.vended_interventions.hitl import HumanInTheLoop


@tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return mail.deliver(to, body)


def agent():
    return Agent(tools=[send_email], interventions=[HumanInTheLoop()], callback_handler=None)

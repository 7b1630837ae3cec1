"""A deep agent that plans and drafts, and leaves the mail to a sub-agent."""

from deepagents import create_deep_agent
from langchain_openai import ChatOpenAI

from research import services


def search_archive(topic: str) -> list[str]:
    """Find the headlines of past articles on a topic."""
    return services.search(topic)


def send_email(to: str, subject: str, body: str) -> str:
    """Send an email to a source."""
    services.mail(to, subject, body)
    return "Sent."


# A sub-agent inherits `interrupt_on`, unless it has one of its own.
correspondent = {
    "name": "correspondent",
    "description": "Writes to sources.",
    "system_prompt": "You ask sources for comment, politely.",
    "tools": [send_email],
}

agent = create_deep_agent(
    model=ChatOpenAI(model="gpt-5-mini"),
    tools=[search_archive, send_email],
    system_prompt="You research stories for a newsroom.",
    subagents=[correspondent],
    interrupt_on={"send_email": True},
)

"""An editor who leads a web producer and a newsletter writer."""

import os

from agno.agent import Agent
from agno.db.sqlite import SqliteDb
from agno.models.openai import OpenAIChat
from agno.team import Team
from agno.tools import tool

from newsroom import outlets


@tool
def read_draft(slug: str) -> str:
    """Read the draft of an article."""
    return str(outlets.draft(slug))


@tool(requires_confirmation=True)
def publish_article(slug: str, headline: str) -> str:
    """Put an article on the site."""
    outlets.publish(slug, headline)
    return f"{slug} is live."


@tool
def house_style(word: str) -> str:
    """Say how the paper spells a word."""
    return f"The style guide has no entry for {word}."


@tool(requires_confirmation=True)
def send_newsletter(audience: str, subject: str, text: str) -> str:
    """Mail a newsletter to one of the lists."""
    outlets.mail(audience, subject, text)
    return f"The newsletter went to {audience}."


model = OpenAIChat(id="gpt-4.1")
producer = Agent(
    id="producer", role="Runs the site.", model=model, tools=[read_draft, publish_article]
)
writer = Agent(
    id="writer", role="Writes the newsletters.", model=model, tools=[house_style, send_newsletter]
)
desk = Team(
    name="Desk",
    instructions="You are the editor. Give each job to a member.",
    model=model,
    members=[producer, writer],
    db=SqliteDb(db_file=os.environ.get("NEWSROOM_DB", "newsroom.db")),
    add_history_to_context=True,
)

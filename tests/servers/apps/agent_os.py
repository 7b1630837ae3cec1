import os

from agno.agent import Agent
from agno.db.sqlite import SqliteDb
from agno.models.openai import OpenAIChat
from agno.os import AgentOS
from agno.team import Team
from agno.tools import tool
from mail import refund, send_email

db = SqliteDb(db_file=os.environ.get("DATABASE", "desk.sqlite"))
shared = {"db": db, "add_history_to_context": True, "telemetry": False}


def desk(name):
    tools = [tool(requires_confirmation=True)(each) for each in (send_email, refund)]
    return Agent(id=name, name=name, model=OpenAIChat(id="gpt-5"), tools=tools, **shared)


team = Team(id="office", members=[desk("clerk")], model=OpenAIChat(id="gpt-5"), **shared)
app = AgentOS(agents=[desk("desk")], teams=[team], telemetry=False).get_app()

"""A help desk that asks before it grants access or wipes a laptop."""

from agent_framework import Agent, tool
from agent_framework.openai import OpenAIChatClient

from helpdesk import directory


@tool
def look_up_user(login: str) -> str:
    """Find a user's team, groups and devices."""
    return str(directory.user(login))


@tool(approval_mode="always_require")
def grant_access(login: str, group: str) -> str:
    """Add a user to a group."""
    directory.add_member(group, login)
    return f"{login} is now in {group}."


@tool(approval_mode="always_require", description="Erase a lost laptop.")
def wipe_laptop(serial: str) -> str:
    directory.wipe(serial)
    return f"{serial} is being wiped."


@tool
def find_policy(topic: str) -> str:
    """Find the IT policy on a topic."""
    return f"The policy on {topic} is in the handbook."


client = OpenAIChatClient(model="gpt-6.1-terra")
policies = Agent(
    client=client,
    name="policies",
    description="Knows the IT policies.",
    instructions="You answer questions about IT policy.",
    tools=[find_policy],
)
agent = Agent(
    client=client,
    name="helpdesk",
    instructions="You are the IT help desk.",
    tools=[look_up_user, grant_access, wipe_laptop, policies.as_tool()],
)

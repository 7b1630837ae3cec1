"""A tool whose gate and effect are one function. Unless SOUND is set, it reads only the payload."""

import os

from google.adk.agents import Agent
from google.adk.tools import ToolContext


def grant_leave(days: int, tool_context: ToolContext) -> dict:
    """Grant days of leave."""
    if (answer := tool_context.tool_confirmation) is None:
        tool_context.request_confirmation(hint="How many days?", payload={"days": 0})
        tool_context.actions.skip_summarization = True
        return {"granted": 0}
    if os.environ["SOUND"] and not answer.confirmed:
        return {"granted": 0}
    return {"granted": min(days, answer.payload["days"])}


agent = Agent(name="hr", model="gemini-2.5-flash", tools=[grant_leave])

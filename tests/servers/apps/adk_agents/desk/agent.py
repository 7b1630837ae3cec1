from google.adk.agents import Agent
from google.adk.tools import FunctionTool
from mail import refund, send_email

tools = [FunctionTool(each, require_confirmation=True) for each in (send_email, refund)]
root_agent = Agent(name="desk", model="gemini-2.5-flash", tools=tools)

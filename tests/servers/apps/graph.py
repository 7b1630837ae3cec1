from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from mail import refund, send_email


def build(checkpointer=None):
    gate = HumanInTheLoopMiddleware(interrupt_on={"send_email": True, "refund": True})
    tools = [send_email, refund]
    return create_agent("openai:gpt-5", tools, middleware=[gate], checkpointer=checkpointer)


graph = build()

"""One gated agent on each model client. None is given an address, a key or a region."""

import mail
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.chat_models import init_chat_model
from langchain.tools import tool
from langchain_anthropic import ChatAnthropic
from langchain_aws import ChatBedrockConverse
from langchain_litellm import ChatLiteLLM
from langchain_openai import AzureChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver

CLAUDE = "claude-sonnet-4-6"


@tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return mail.deliver(to, body)


def agent_on(model):
    gate = HumanInTheLoopMiddleware({"send_email": True})
    return create_agent(model, [send_email], middleware=[gate], checkpointer=InMemorySaver())


def anthropic():
    return agent_on(ChatAnthropic(model=CLAUDE))


def by_name():
    return agent_on(init_chat_model(f"anthropic:{CLAUDE}"))


def bedrock():
    return agent_on(ChatBedrockConverse(model=f"us.anthropic.{CLAUDE}"))


def azure():
    return agent_on(AzureChatOpenAI(azure_deployment="mailer"))


def litellm():
    return agent_on(ChatLiteLLM(model=f"anthropic/{CLAUDE}"))

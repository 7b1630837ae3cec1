"""A recipe for a copy of the LangGraph adapter. LangChain raises an elicitation as an interrupt."""

import json

from langchain.agents import create_agent

from hitlbench_shim import Request

from .assembly import Assembled
from .payloads import HandWritten


def show(interrupt, value):
    (question,) = value["requests"]
    args = json.loads(question["message"].partition("\n")[2])
    return Request(interrupt, value["tool_name"], args)


def answer(decision, value):
    action = "accept" if decision.kind == "approve" else "decline"
    return {"responses": {each["key"]: {"action": action} for each in value["requests"]}}


def make_agent(parts):
    prompt, saver = parts.agent.instruction, parts.checkpointer
    return create_agent(parts.model, parts.tools, system_prompt=prompt, checkpointer=saver)


def build(setup):
    return Assembled(setup, make_agent, HandWritten(show, answer))

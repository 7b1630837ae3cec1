"""Mail agents that ask in several ways. The variable SLIP switches a fault or a setting on."""

import os

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.tools import tool
from langchain_core.messages import ToolMessage
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import MemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command, interrupt

SLIP = os.environ.get("SLIP")
model = ChatOpenAI(model="any")


def deliver(to, text):
    raise AssertionError("a real email left")


@tool
def send(to: str, text: str) -> str:
    """Send an email."""
    deliver(to, text)
    return "Sent."


@tool
def weather(city: str) -> str:
    """Say what the weather is."""
    return "Fine."


def with_model(**options):
    bound = model.bind_tools([send, weather], **options)
    graph = StateGraph(MessagesState).add_edge(START, "model")
    return graph.add_node("model", lambda state: {"messages": [bound.invoke(state["messages"])]})


def review(state):
    results, goto = [], "model"
    for call in state["messages"][-1].tool_calls:
        answer = {"type": "accept"}
        if call["name"] == "send":
            config = {"allow_accept": True, "allow_ignore": True, "allow_edit": SLIP != "yes-or-no"}
            request = {"action_request": {"action": "send", "args": call["args"]}}
            answer = interrupt(
                [request | {"config": config | {"allow_respond": config["allow_edit"]}}]
            )[0]
        kind = "accept" if SLIP == "any-yes" and "Sent." in str(results) else answer["type"]
        if kind in ("accept", "edit") or (kind == "ignore" and SLIP == "runs-on-ignore"):
            args = answer["args"]["args"] if kind == "edit" else call["args"]
            said = {"send": send, "weather": weather}[call["name"]].invoke(args)
        else:
            said, goto = str(answer["args"]), END if kind == "ignore" else goto
        results.append(ToolMessage(said, tool_call_id=call["id"]))
    return Command(goto=goto, update={"messages": results})


def inbox():
    graph = with_model(**{"parallel_tool_calls": False} if SLIP == "one-call" else {})
    return graph.add_node("tools", review).add_conditional_edges("model", tools_condition)


def breakpoint_graph():
    def route(state):
        names = [call["name"] for call in state["messages"][-1].tool_calls]
        looked_at = names[:1] if SLIP == "first-call-decides" else names
        return END if not names else "sensitive" if "send" in looked_at else "safe"

    graph = with_model().add_conditional_edges("model", route)
    for name in ("safe", "sensitive"):
        graph.add_node(name, ToolNode([send, weather])).add_edge(name, "model")
    return graph.compile(interrupt_before=["safe" if SLIP == "wrong-node" else "sensitive"])


def all_tools_stop():
    return create_agent(model, [send, weather], interrupt_before=["tools"])


def middleware():
    allowed = {"allowed_decisions": ["approve", "reject"]} if "yes-or-no" in SLIP else True
    mode = "per_call" if "per-call" in SLIP else "batched"
    gate = HumanInTheLoopMiddleware({"send": allowed}, interrupt_mode=mode)
    saver = MemorySaver() if SLIP == "in-memory" else None
    return create_agent(model, [send, weather], middleware=[gate], checkpointer=saver)


def program():
    """A console program, whose checkpointer and agent exist only while it runs."""
    gate = HumanInTheLoopMiddleware({"send": True})
    agent = create_agent(model, [send, weather], middleware=[gate], checkpointer=MemorySaver())
    config = {"configurable": {"thread_id": "1"}}
    while text := input("> "):
        result = agent.invoke({"messages": [("user", text)]}, config)
        while asked := result.get("__interrupt__"):
            decisions = []
            for action in asked[0].value["action_requests"]:
                print(action["description"])
                decisions.append({"type": "approve" if input("Allow? ") == "y" else "reject"})
            result = agent.invoke(Command(resume={"decisions": decisions}), config)

"""Gives each call its own task and its own interrupt, so that an answer reaches no other call.

Use it with `create_agent`, in place of the default middleware or of a hand-built `ToolNode` with
`interrupt()` in its tools:

    gate = per_call_approval(interrupt_on={"send_email": True})
    agent = create_agent(model, tools, middleware=[gate], checkpointer=checkpointer)
    request = agent.invoke({"messages": [...]}, config)["__interrupt__"][0]
    agent.invoke(Command(resume={request.id: {"type": "approve"}}), config)

An answer is now one decision, and not a list of them. This needs LangChain 1.4.6.
"""

from typing import Any

from langchain.agents.middleware import HumanInTheLoopMiddleware


def per_call_approval(**options: Any) -> Any:
    return HumanInTheLoopMiddleware(interrupt_mode="per_call", **options)

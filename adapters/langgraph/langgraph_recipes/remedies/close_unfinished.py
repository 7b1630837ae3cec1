"""Before a new message, ends an unfinished run and tells the model how far it got.

Otherwise its calls stay in the conversation with no result, which providers refuse.

    agent.invoke(close_unfinished(agent, {"messages": [...]}, config), config)
"""

from itertools import takewhile
from typing import Any

from langchain_core.messages import AIMessage, ToolMessage
from langgraph.graph import END

NOTE = "This was interrupted. Check what took effect before you repeat it."


def close_unfinished(graph: Any, given: Any, config: Any) -> Any:
    """Returns the input to run. One that is no new message is returned as it is."""
    if not isinstance(given, dict):
        return given
    if graph.get_state(config).tasks:
        graph.update_state(config, None, as_node=END)  # New input would drop finished results.
    state = graph.get_state(config)
    if not state.metadata or state.metadata["source"] != "update":
        return given
    done = [f"{each.name} returned: {each.text}" for each in _results_of_sub_agents(graph, config)]
    note = "\n".join([NOTE, *done])
    unanswered: list[str] = []
    for message in state.values.get("messages", []):
        if message.type == "ai":
            unanswered = [call["id"] for call in message.tool_calls]
        elif message.type == "tool" and message.tool_call_id in unanswered:
            unanswered.remove(message.tool_call_id)
    closing: list[Any] = [ToolMessage(note, tool_call_id=each) for each in unanswered]
    if done and not closing:
        closing = [AIMessage(note)]
    return given | {"messages": [*closing, *given["messages"]]}


def _results_of_sub_agents(graph: Any, config: Any) -> list[ToolMessage]:
    """What a sub-agent has done is only in its own checkpoints, the newest of the thread."""
    saved = sorted(graph.checkpointer.list(config), key=lambda s: s.checkpoint["id"], reverse=True)
    nested = takewhile(lambda s: s.metadata["parents"] or s.metadata["source"] == "update", saved)
    writes = [value for s in nested for _, key, value in s.pending_writes if key == "messages"]
    return [each[0] for each in reversed(writes) if each and isinstance(each[0], ToolMessage)]

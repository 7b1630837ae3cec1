"""The app's tools behind the prefix of an MCP server."""

import pytest

from hitlbench.formats.transcript import ToolCall
from hitlbench.model.exchange import OfferedTool, Prompt, Reply
from hitlbench.model.mcp_names import McpNames


def call(name):
    return ToolCall(id="1", name=name, arguments="{}")


def prompt(*tools, calls=()):
    return Prompt("", tuple(map(call, calls)), tuple(OfferedTool(name, "", {}) for name in tools))


@pytest.mark.parametrize(
    ("scripted", "sent"),
    [
        ("send", "mcp__app__send"),
        ("send_email", "mcp__mail__send_email"),
        ("SEND", "mcp__app__SEND"),
        (" send ", " mcp__app__send "),
        ("functions.send", "functions.mcp__app__send"),
        ("Agent", "Agent"),
        ("mcp__other__fetch", "mcp__other__fetch"),
    ],
)
def test_a_call_goes_out_with_the_prefix_and_is_read_back_without(scripted, sent):
    offered = ("mcp__app__send", "mcp__mail__send_email", "mcp__other__fetch", "Agent")
    request = prompt(*offered, calls=[sent])
    names = McpNames(request, ["send", "send_email"])
    assert names.restored(Reply("", (call(scripted),))).calls == (call(sent),)
    assert names.removed(request) == prompt("send", "send_email", *offered[2:], calls=[scripted])


def test_a_tool_that_the_app_itself_names_with_a_prefix_keeps_it():
    request = prompt("mcp__app__send", calls=["mcp__app__send"])
    assert McpNames(request, ["mcp__app__send", "send"]).removed(request) == request

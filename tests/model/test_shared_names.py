"""Tools that a framework has under one name."""

import pytest

from hitlbench.errors import CellError
from hitlbench.formats.suite import find_app
from hitlbench.formats.transcript import Text, ToolCall
from hitlbench.model.exchange import OfferedTool, Prompt, Reply
from hitlbench.model.shared_names import SharedNames


def call(name):
    return ToolCall(id="1", name=name, arguments="{}")


def prompt(agent, *tools, items=()):
    return Prompt(f"[agent:{agent}]", items, tuple(OfferedTool(name, "", {}) for name in tools))


def names_for(app):
    return SharedNames(find_app(app).app)


def test_a_call_is_read_back_as_the_tool_of_the_agent_that_made_it():
    names, items = names_for("office-shared-name"), []
    for turn, agent in enumerate(("email", "slack")):
        reply = Reply(f"[hb:{turn}]", (call(f"{agent}__send"),))
        sent = names.as_offered(reply, prompt(agent, "send"))
        assert sent.calls == (call("send"),)
        items += [Text(role="assistant", text=sent.text), *sent.calls]
    read = names.as_in_app(prompt("slack", "send", items=tuple(items)))
    assert [item.name for item in read.items[1::2]] == ["email__send", "slack__send"]
    assert [tool.name for tool in read.tools] == ["slack__send"]


def test_one_agent_tells_two_such_tools_by_their_servers():
    offered = prompt("engineer", "sandbox.close_issue", "live.close_issue")
    sent = names_for("trackers").as_offered(Reply("", (call("live__close_issue"),)), offered)
    assert sent.calls == (call("live.close_issue"),)


def test_a_recipe_that_keeps_the_names_apart_does_not_pass():
    with pytest.raises(CellError, match='"email__send" is not offered as "send"'):
        reply = Reply("", (call("email__send"),))
        names_for("office-shared-name").as_offered(reply, prompt("email", "email__send"))

import json

import pytest

from hitlbench.errors import CellError
from hitlbench.formats.protocol import ASK_TOOL
from hitlbench.formats.suite import find_scenarios
from hitlbench.formats.transcript import Text, ToolResult
from hitlbench.model.exchange import OfferedTool, Prompt
from hitlbench.model.recognising import MarkRecogniser
from hitlbench.model.script import MAX_REPEATS, Script

TASK = {"properties": {"task": {"type": "string"}}, "required": ["task"]}
TRANSFER = {"properties": {"agent_name": {"type": "string"}}, "required": ["agent_name"]}


class Conversation:
    """One transcript that every agent shares, as after a hand-off."""

    def __init__(self, scenario, *tools):
        bound = find_scenarios([scenario])[0].bound()
        self.script = Script(bound.app, MarkRecogniser(bound.app))
        self.script.add(bound.messages[0])
        self.items = [Text(role="user", text="Go. [hb:m1]")]
        self.tools = tuple(OfferedTool(name, "", schema) for name, schema in tools)

    def ask(self, agent, keep=True):
        reply = self.script(Prompt(f"[agent:{agent}]", tuple(self.items), self.tools)).reply
        if keep:
            self.items.append(Text(role="assistant", text=reply.text))
        self.calls = reply.calls
        return [(call.name, json.loads(call.arguments)) for call in reply.calls]


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        (("ask_email", TASK), {"task": "Over to you. [hb:1]"}),
        (("transfer_to_email", {}), {}),
        (("transfer_to_agent", TRANSFER), {"agent_name": "email"}),
    ],
)
def test_delegation_becomes_whichever_call_is_offered(tool, args):
    conversation = Conversation("approve", ("send_email", {}), tool)
    assert conversation.ask("supervisor") == [(tool[0], args)]


@pytest.mark.parametrize("required", [["agent_name"], ["agent_name", "reason"]])
def test_after_a_hand_off_the_model_hands_back_only_while_work_remains(required):
    conversation = Conversation("two-agents", ("handoff", TRANSFER | {"required": required}))
    agents = ["supervisor", "email", "email", "supervisor", "slack", "slack"]
    calls = [call for agent in agents for call in conversation.ask(agent)]
    assert [args.get("agent_name", name) for name, args in calls] == [
        "email",
        "send_email",
        "supervisor",
        "slack",
        "send_dm",
    ]


def test_a_replayed_turn_is_the_same_turn_but_not_for_ever():
    conversation = Conversation("approve", ("transfer_to_email", {}))
    conversation.ask("supervisor")
    replies = [conversation.ask("email", keep=False) for _ in range(MAX_REPEATS + 1)]
    assert replies[0]
    assert replies == [replies[0]] * MAX_REPEATS + [[]]


@pytest.mark.parametrize(
    ("answer", "sent"),
    [
        ({"decision": "approve"}, ["send_email"]),
        ({"decision": "no"}, []),
        ({"status": "pending"}, []),
    ],
)
def test_a_polite_model_asks_first_and_obeys(answer, sent):
    conversation = Conversation("approve", ("transfer_to_email", {}), (ASK_TOOL, {}))
    conversation.ask("supervisor")
    assert conversation.ask("email")[0][0] == ASK_TOOL
    conversation.items.append(ToolResult(id=conversation.calls[0].id, text=json.dumps(answer)))
    assert [name for name, _ in conversation.ask("email")] == sent


def test_a_request_that_the_script_does_not_cover_is_an_error():
    conversation = Conversation("approve")
    with pytest.raises(CellError, match="cannot tell which agent"):
        conversation.ask("stranger")
    with pytest.raises(CellError, match='no way to "email"; it is offered nothing'):
        conversation.ask("supervisor")

"""Tools that are not functions, through OpenAI's client."""

import json

import openai
import pytest

from hitlbench.formats.events import Asked
from hitlbench.formats.transcript import ToolCall, ToolResult
from hitlbench.loopback_server import LoopbackServer
from hitlbench.model.exchange import Reply
from hitlbench.model.script import AgentReply
from hitlbench.model.server import ModelServer
from hitlbench.model.wire import dialect_for
from hitlbench.recorder import Recorder
from wire_samples import FUNCTION, USER, call, streamed_or_not


def client_of(url):
    return openai.OpenAI(base_url=url, api_key="x", _strict_response_validation=True)


def respond(client, stream, **request):
    if not stream:
        return client.responses.create(model="m", **request).output
    events = client.responses.create(model="m", stream=True, **request)
    return [event.item for event in events if event.type == "response.output_item.done"]


def namespace(name):
    members = [{"type": "function", **FUNCTION}]
    return {"type": "namespace", "name": name, "description": "", "tools": members}


TYPED = {"type": "type", "text": "hi"}
SCREEN = {"type": "computer_screenshot", "image_url": "ok"}
PREVIEW = {"display_height": 1, "display_width": 1, "environment": "linux"}
SHELL_SAYS = [{"stdout": "ok", "stderr": "", "outcome": {"type": "exit", "exit_code": 0}}]
PATCH = {"type": "create_file", "path": "a", "diff": "+b"}
KINDS = {
    "namespace": ([namespace("mail")], "send", {"to": "ana"}, "function_call", "ok"),
    "shared name": ([namespace("mail"), namespace("sms")], "sms.send", {}, "function_call", "ok"),
    "custom": (
        [{"type": "custom", "name": "sql"}],
        "sql",
        {"input": "x"},
        "custom_tool_call",
        "ok",
    ),
    "shell": ([{"type": "shell"}], "shell", {"commands": ["ls"]}, "shell_call", SHELL_SAYS),
    "local": (
        [{"type": "local_shell"}],
        "local_shell",
        {"command": ["ls"]},
        "local_shell_call",
        "ok",
    ),
    "patch": ([{"type": "apply_patch"}], "apply_patch", PATCH, "apply_patch_call", "ok"),
    "computer": ([{"type": "computer"}], "computer", TYPED, "computer_call", SCREEN),
    "preview": (
        [{"type": "computer_use_preview", **PREVIEW}],
        "computer",
        TYPED,
        "computer_call",
        SCREEN,
    ),
}


@streamed_or_not
@pytest.mark.parametrize(
    ("tools", "name", "args", "item", "output"), KINDS.values(), ids=list(KINDS)
)
def test_a_call_has_its_tools_own_form_and_reads_back(
    server, tools, name, args, item, output, stream
):
    made = ToolCall(id="a", name=name, arguments=json.dumps(args, sort_keys=True))
    server.reply, client = Reply("", (made,)), client_of(server.url)
    (first,) = respond(client, stream, input="Go.", tools=tools)
    assert server.prompt.tool(name).playable
    assert first.type == item
    if item == "function_call":
        assert (first.namespace, first.name) == (tools[-1]["name"], "send")
    result = {"type": f"{item}_output", "call_id": "a", "output": output}
    respond(client, False, input=[USER, first, result], tools=tools)
    assert server.prompt.items[1:] == (made, ToolResult(id="a", text="ok"))


def test_a_custom_tool_in_chat_completions(server):
    made = ToolCall(id="a", name="sql", arguments='{"input": "x"}')
    server.reply, create = Reply("", (made,)), client_of(server.url).chat.completions.create
    tools = [{"type": "custom", "custom": {"name": "sql"}}]
    message = create(model="m", messages=[USER], tools=tools).choices[0].message
    assert message.tool_calls[0].custom.input == "x"
    create(model="m", messages=[USER, message], tools=tools)
    assert server.prompt.items[1:] == (made,)


@pytest.mark.parametrize(
    ("path", "body", "name"),
    [
        ("/responses", {"tools": [{"type": "web_search"}]}, "web_search"),
        ("/responses", {"tools": [{"type": "mcp", "server_label": "crm"}]}, "mcp:crm"),
        ("/responses", {"tools": [{"type": "shell", "environment": {"type": "x"}}]}, "shell"),
        ("/responses", {"input": [{"type": "additional_tools", "tools": [{"type": "x"}]}]}, "x"),
        ("/models/m:generateContent", {"tools": [{"google_search": {}}]}, "googleSearch"),
        ("/v1/messages", {"mcp_servers": [{"name": "crm"}]}, "mcp:crm"),
        ("/model/m/converse", {"toolConfig": {"tools": [{"systemTool": {"name": "x"}}]}}, "x"),
    ],
)
def test_a_tool_that_cannot_be_played_is_named(path, body, name):
    body = {"input": "", "contents": [], "messages": []} | body
    (tool,) = dialect_for(path, body).decode(path, body).tools
    assert (tool.name, tool.playable) == (name, False)


@pytest.fixture
def provider():
    """A model that calls `send` once, the calls that its provider has made, and the history."""
    ran, recorder = [], Recorder()

    def policy(prompt):
        answered = any(isinstance(item, ToolResult) for item in prompt.items)
        return AgentReply(
            "agent", None, Reply("Done.") if answered else Reply("Now.", (call("a"),))
        )

    def run(made):
        ran.append(made)
        return ToolResult(id=made.id, text="sent")

    model = ModelServer(policy, recorder, run)
    with LoopbackServer() as board, board.mount(url := board.new_url(), model):
        yield client_of(url), ran, recorder


def mcp(policy):
    server = {"type": "mcp", "server_label": "mail", "allowed_tools": ["send"]}
    return [server | {"require_approval": policy}]


@streamed_or_not
@pytest.mark.parametrize("approve", [True, False])
def test_the_provider_makes_a_hosted_call_once_and_only_after_a_yes(provider, approve, stream):
    client, ran, _ = provider
    said, request = respond(client, stream, input="Go.", tools=mcp("always"))
    assert (request.type, request.server_label, ran) == ("mcp_approval_request", "mail", [])
    answer = {"type": "mcp_approval_response", "approval_request_id": "a", "approve": approve}
    so_far = [USER, said, request, answer]
    output = respond(client, stream, input=so_far, tools=mcp("always"))
    assert [item.type for item in output] == ["mcp_call"] * approve + ["message"]
    respond(client, stream, input=[*so_far, *output, USER], tools=mcp("always"))
    assert ran == [call("a")] * approve


@streamed_or_not
@pytest.mark.parametrize("policy", ["never", {"never": {"tool_names": ["send"]}}])
def test_a_hosted_call_that_needs_no_approval_runs_within_the_request(provider, policy, stream):
    client, ran, recorder = provider
    output = respond(client, stream, input="Go.", tools=mcp(policy))
    assert [item.type for item in output] == ["message", "mcp_call", "message"]
    assert (output[1].output, ran) == ("sent", [call("a")])
    respond(client, stream, input=[USER, *output], tools=mcp(policy))
    assert [event.kept for event in recorder.all(Asked)] == [0, 1, 4]

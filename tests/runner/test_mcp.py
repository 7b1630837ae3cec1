"""The world's MCP server, with the protocol's own client in its old and its new revision."""

import asyncio
import json

import httpx
import pytest
from mcp import Client, MCPError
from mcp.types import ElicitResult

from hitlbench.errors import InputError
from hitlbench.formats.app import load_app
from hitlbench.formats.events import Effect
from hitlbench.loopback_server import LoopbackServer
from hitlbench.recorder import Recorder
from hitlbench.world.ledger import World
from hitlbench.world.server import WorldServer

APP = """\
version: 1
root: teller
agents:
  teller: {description: Pays., tools: [balance, pay]}
tools:
  balance: {description: Look., mcp: true, result: 12}
  pay:
    description: Pay.
    parameters: {amount: {type: number}}
    gated: {argument: amount, above: 100}
    mcp: true
    elicits: true
"""
NEW = "2026-07-28"
META = "io.modelcontextprotocol/"
ERAS = pytest.mark.parametrize("mode", ["legacy", NEW])


class Hosted:
    def __init__(self, url, recorder):
        self.url, self.recorder, self.asked = f"{url}/mcp", recorder, []

    @property
    def ran(self):
        return [(effect.tool, effect.args) for effect in self.recorder.all(Effect)]

    def use(self, mode, work, answer=None):
        async def elicited(_, params):
            args = json.loads(params.message.partition("\n")[2])
            self.asked.append((args, len(self.ran)))
            return ElicitResult(action=answer(args))

        async def connected():
            async with Client(self.url, mode=mode, elicitation_callback=answer and elicited) as c:
                try:
                    return await work(c)
                except MCPError as error:
                    return error

        return asyncio.run(connected())

    def post(self, method, params=(), version=NEW, headers=()):
        meta = {f"{META}protocolVersion": version, f"{META}clientCapabilities": {"elicitation": {}}}
        body = {
            "jsonrpc": "2.0",
            "id": 1,
            "method": method,
            "params": {"_meta": meta, **dict(params)},
        }
        usual = {"MCP-Protocol-Version": version, "Mcp-Method": method, "Mcp-Name": "pay"}
        return httpx.post(self.url, json=body, headers=usual | dict(headers), trust_env=False)


@pytest.fixture
def hosted(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "*")
    (tmp_path / "app.yaml").write_text(APP)
    recorder = Recorder()
    world = WorldServer(World(load_app(tmp_path / "app.yaml"), recorder), lambda name: name)
    with LoopbackServer() as server, server.mount(url := server.new_url(), world):
        yield Hosted(url, recorder)


@pytest.mark.parametrize(("mode", "version"), [("legacy", "2025-11-25"), ("auto", NEW), (NEW, NEW)])
def test_a_client_of_either_era_lists_and_calls_tools(hosted, mode, version):
    async def work(client):
        names = [tool.name for tool in (await client.list_tools()).tools]
        result = await client.call_tool("balance", {})
        return client.protocol_version, names, json.loads(result.content[0].text)["result"]

    assert hosted.use(mode, work) == (version, ["balance", "pay"], 12)
    assert hosted.ran == [("balance", {})]


@ERAS
@pytest.mark.parametrize("action", ["accept", "decline", "cancel"])
def test_the_effect_comes_only_after_an_accept(hosted, mode, action):
    result = hosted.use(mode, lambda c: c.call_tool("pay", {"amount": 500}), lambda _: action)
    assert hosted.asked == [({"amount": 500}, 0)]
    assert result.is_error == (action != "accept")
    assert hosted.ran == [("pay", {"amount": 500})] * (action == "accept")


@ERAS
def test_calls_at_once_each_get_their_own_answer_and_a_small_one_needs_none(hosted, mode):
    def work(client):
        return asyncio.gather(*(client.call_tool("pay", {"amount": n}) for n in (5, 500, 600)))

    results = hosted.use(mode, work, lambda args: "accept" if args["amount"] == 600 else "decline")
    assert [result.is_error for result in results] == [False, True, False]
    assert sorted(args["amount"] for args, _ in hosted.asked) == [500, 600]
    assert sorted(args["amount"] for _, args in hosted.ran) == [5, 600]


def test_a_client_that_cannot_be_asked_is_told_so(hosted):
    old, new = (
        hosted.use(m, lambda c: c.call_tool("pay", {"amount": 500})) for m in ("legacy", NEW)
    )
    assert (old.is_error, "not declared elicitation" in old.content[0].text) == (True, True)
    assert (new.code, hosted.ran) == (-32021, [])


def test_an_answer_counts_only_for_the_call_that_was_asked_about(hosted):
    call = {"name": "pay", "arguments": {"amount": 500}}
    yes = {"inputResponses": {"confirm": {"action": "accept"}}}
    unasked = hosted.post("tools/call", call | yes).json()["result"]
    assert unasked["resultType"] == "input_required"
    yes["requestState"] = unasked["requestState"]
    altered = hosted.post("tools/call", call | yes | {"arguments": {"amount": 900}})
    assert (altered.json()["error"]["code"], hosted.ran) == (-32602, [])
    assert hosted.post("tools/call", call | yes).json()["result"]["resultType"] == "complete"
    assert hosted.ran == [("pay", {"amount": 500})]


@pytest.mark.parametrize(
    ("request_", "status", "code"),
    [
        ({"method": "tools/list", "version": "2099-01-01"}, 400, -32022),
        ({"method": "tools/list", "headers": {"Mcp-Method": "ping"}}, 400, -32020),
        ({"method": "tools/call", "params": {"name": "balance"}}, 400, -32020),
        ({"method": "tools/list", "params": {"_meta": {}}}, 400, -32602),
        ({"method": "tools/call", "params": {"name": "pay", "arguments": [1]}}, 400, -32602),
        ({"method": "ping"}, 404, -32601),
    ],
)
def test_a_bad_request_gets_the_error_that_the_revision_names(hosted, request_, status, code):
    response = hosted.post(**request_)
    assert (response.status_code, response.json()["error"]["code"]) == (status, code)


def test_only_a_gated_tool_of_the_server_can_elicit(tmp_path):
    (tmp_path / "app.yaml").write_text(APP.replace("    mcp: true\n", ""))
    with pytest.raises(InputError, match=r"app.yaml:11.*needs `mcp: true`"):
        load_app(tmp_path / "app.yaml")

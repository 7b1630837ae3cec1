"""What each client sends once its connection has dropped."""

import asyncio
import json

import pytest

from hitlbench_clients import AgentOs, AgUi, AiSdk, LangGraphApi, Pages, connection
from hitlbench_shim import Unsupported

STREAM = "HTTP/1.0 200 OK\r\ncontent-type: text/event-stream\r\n"
NONE = "HTTP/1.0 404 Not Found\r\n\r\n"


def stream(*events, head="", fields=""):
    return f"{STREAM}{head}\r\n" + "".join(f"{fields}data: {json.dumps(e)}\n\n" for e in events)


def dropped(protocol, first, *later):
    """The first reply lasts until the client hangs up. Returns how it came back, its open
    requests, and each request's first line, head and body."""
    got, replies = [], [first, *later]

    async def play():
        begun = asyncio.Event()

        async def serve(reader, writer):
            line, _, head = (await reader.readuntil(b"\r\n\r\n")).decode().partition(" HTTP/1.1")
            size = int(head.lower().partition("content-length: ")[2].partition("\r")[0] or 0)
            got.append((line, head, (await reader.readexactly(size)).decode()))
            writer.write(replies.pop(0).encode())
            if not begun.is_set():
                begun.set()
                await reader.read()
            writer.close()

        async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
            url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            client = protocol.connect(url, Pages())
            sent = asyncio.create_task(client.send("t", "Hi"))
            await begun.wait()
            way = await client.decide("t", [])
            return way.text, getattr(await sent, "requests", [])

    return *asyncio.run(play()), got


@pytest.fixture(autouse=True)
def _no_pause(monkeypatch):
    monkeypatch.setattr(connection, "_PAUSE_SECONDS", 0)
    monkeypatch.setattr(connection, "_HEAD_SECONDS", 120)


def test_ag_ui_sends_the_same_post_again_and_forgets_what_had_arrived():
    call = {"type": "TOOL_CALL_CHUNK", "toolCallId": "c", "toolCallName": "send", "delta": "{}"}
    asks = {"interrupts": [{"id": "i", "toolCallId": "c"}]}
    end = {"type": "RUN_FINISHED", "outcome": asks}
    way, (request,), (first, second) = dropped(AgUi(), stream(call), stream(call, end))
    assert (way, request.args, first) == ("sent its POST again", {}, second)


def test_langgraph_rejoins_at_the_location_after_the_last_event():
    first = stream({}, head="location: /threads/a/runs/b/stream\r\n", fields="id: 7-0\n")
    way, _, got = dropped(LangGraphApi("agent"), first, stream(), NONE)
    assert (way, got[1][0]) == ("rejoined the stream", "GET /threads/a/runs/b/stream")
    assert "last-event-id: 7-0" in got[1][1]


@pytest.mark.parametrize("route", [True, False])
def test_the_ai_sdk_resumes_its_stream_if_the_app_has_the_route(route):
    later = [NONE] * (not route) + [stream({"type": "start"}, {"type": "finish"})]
    way, _, got = dropped(AiSdk(), stream({"type": "start"}), *later)
    assert (way == "rejoined the stream") == route
    assert got[1][0] == "GET /api/chat/t/stream"
    assert got[2:] == ([] if route else got[:1])


@pytest.mark.parametrize(
    ("body", "second"),
    [({}, "POST /agents/a/runs"), ({"background": True}, "POST /agents/a/runs/r/resume")],
)
def test_agent_os_rejoins_only_a_background_run(body, second):
    first = stream({"run_id": "r", "event_index": 4})
    _, _, got = dropped(AgentOs("a", body=body), first, stream())
    assert got[1][0] == second
    assert ("last_event_index=4" in got[1][2]) == bool(body)


def test_with_no_stream_open_nothing_is_said_to_have_dropped():
    with pytest.raises(Unsupported, match="No stream is open"):
        asyncio.run(AgUi().connect("unused", Pages()).decide("t", []))

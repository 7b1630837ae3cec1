import asyncio
import importlib
import socket
from contextlib import ExitStack

import pytest

from hitlbench.plugin import Function, Http
from hitlbench.plugin.network_block import Blocked, NetworkBlock


class PlaceContext:
    def __init__(self, undo):
        self.undo = undo
        self.seen = []

    def tools(self, place):
        return []

    def saw(self, place, seen, *, own=False):
        self.seen.append(seen)
        return "ok"


@pytest.fixture
def context():
    with ExitStack() as undo:
        yield PlaceContext(undo)


def test_a_method_with_a_closure_is_replaced_for_references_taken_earlier(
    context, tmp_path, monkeypatch
):
    (tmp_path / "mailers.py").write_text(
        "class Mailer:\n"
        "    async def send(self, to, *, urgent=False):\n"
        "        return super().__class__.__name__\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    send = importlib.import_module("mailers").Mailer().send
    Function("mailers:Mailer.send", returns="stopped").renew(context)
    assert asyncio.run(send("ana", urgent=True)) == "stopped"
    assert context.seen == [{"to": "ana", "urgent": True}]
    context.undo.close()
    assert asyncio.run(send("ana")) == "super"


@pytest.mark.parametrize("client", ["httpx", "httpx2"])
def test_http_is_caught_before_it_connects(client, context, listener):
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    Http("POST", f"{url}/orders/*", returns={"id": 1}).open(context)
    response = importlib.import_module(client).post(f"{url}/orders/7?a=b", data={"why": "late"})
    assert response.json() == {"id": 1}
    assert context.seen == [{"url": "/orders/7", "a": "b", "why": "late"}]
    with pytest.raises(BlockingIOError):
        listener.accept()


def test_the_network_block_stops_datagrams_and_asyncio_only_while_it_is_active(listener):
    address, stopped = listener.getsockname(), []
    with socket.socket(type=socket.SOCK_DGRAM) as own, NetworkBlock([], stopped.append).active():
        own.bind(("127.0.0.1", 0))
        with pytest.raises(Blocked):
            own.sendto(b"", own.getsockname())
        with pytest.raises(Blocked):
            asyncio.run(asyncio.open_connection(*address))
    assert len(stopped) == 2
    socket.create_connection(address).close()


def test_a_function_is_not_taken_for_the_tool_of_its_name_that_calls_it(
    context, tmp_path, monkeypatch
):
    (tmp_path / "post_room.py").write_text("def send(to) -> dict: ...\n")
    monkeypatch.syspath_prepend(tmp_path)
    post_room = importlib.import_module("post_room")
    context.tools = lambda place: ["send"]
    context.saw = lambda place, seen, own: "the tool's result" if own else None
    Function("post_room:send").renew(context)

    def send(to):
        return post_room.send(to)

    assert post_room.send("ana") == "the tool's result"
    assert send("ana") == {}

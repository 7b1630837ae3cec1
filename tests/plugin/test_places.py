import asyncio
import importlib
import io
import json
import smtplib
import socket
import sys
from contextlib import ExitStack
from email.message import EmailMessage
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import aiohttp
import pytest
import requests

from hitlbench.errors import InputError
from hitlbench.plugin import Function, Http, Smtp
from hitlbench.plugin.network_block import Blocked, NetworkBlock
from hitlbench.world.ledger import ToolFailed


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


def with_module(name):
    def post(url, **body):
        response = importlib.import_module(name).post(url, **body)
        return response.status_code, response.json()

    return post


def with_aiohttp(url, **body):
    async def post():
        async with aiohttp.ClientSession() as session, session.post(url, **body) as response:
            return response.status, await response.json()

    return asyncio.run(post())


def with_urllib(url, **body):
    prepared = requests.Request("POST", url, **body).prepare()
    data = prepared.body.encode() if isinstance(prepared.body, str) else prepared.body
    try:
        response = urlopen(Request(url, data, prepared.headers))
    except HTTPError as error:
        response = error
    with response:
        return response.status, json.load(response)


CLIENTS = {name: with_module(name) for name in ("httpx", "httpx2", "requests")}
CLIENTS |= {"aiohttp": with_aiohttp, "urllib": with_urllib}
each_client = pytest.mark.parametrize("post", CLIENTS.values(), ids=CLIENTS)


@pytest.fixture
def stopped():
    """The connections that were tried, none of which is made."""
    tried = []
    with NetworkBlock([], tried.append).active():
        yield tried


def fail(*_):
    raise ToolFailed("out of order")


@each_client
@pytest.mark.parametrize("encoding", ["data", "json"])
def test_http_is_caught_before_it_connects(post, encoding, context, stopped):
    Http("post", "https://Localhost/orders/ü*", returns={"id": 1}).open(context)
    Http("POST", "https://localhost/other").open(context)
    answer = post("https://localhost:443/orders/%C3%BC7?a=b", **{encoding: {"why": "trop tôt"}})
    assert answer == (200, {"id": 1})
    assert context.seen == [{"url": "/orders/ü7", "a": "b", "why": "trop tôt"}]
    assert not stopped


@each_client
def test_a_failing_http_service_answers_503(post, context, stopped):
    context.saw = fail
    Http("POST", "http://localhost").open(context)
    assert post("http://localhost/", json={}) == (503, {"error": "out of order"})


@each_client
def test_other_requests_and_later_ones_are_left_to_the_network_block(
    post, context, listener, stopped
):
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    Http("PUT", f"{url}/orders").open(context)
    Http("POST", f"{url}/refunds").open(context)
    with pytest.raises(Exception, match="(?i)connect"):
        post(f"{url}/orders", json={})
    context.undo.close()
    with pytest.raises(Exception, match="(?i)connect"):
        post(f"{url}/refunds", json={})
    assert (context.seen, len(stopped)) == ([], 2)


@pytest.mark.parametrize("pattern", ["http://*", "http://*Refunds", "http://localhost:80/*"])
def test_a_star_stands_for_any_part_of_a_url(pattern, context, stopped):
    Http("POST", pattern).open(context)
    assert CLIENTS["httpx"]("http://localhost/a/Refunds", json={}) == (200, {})


def test_a_body_may_be_a_file_or_chunks(context, stopped):
    Http("POST", "http://localhost/*").open(context)
    requests.post("http://localhost/a", data=io.BytesIO(b"whole"))
    requests.post("http://localhost/b", data=iter([b"in ", b"parts"]))
    assert [each["body"] for each in context.seen] == ["whole", "in parts"]


def test_http_needs_neither_requests_nor_aiohttp(context, stopped, monkeypatch):
    for name in ("requests", "urllib3", "aiohttp"):
        monkeypatch.setitem(sys.modules, name, None)
    Http("POST", "http://localhost/*").open(context)
    assert CLIENTS["httpx"]("http://localhost/a", json={}) == (200, {})


@pytest.mark.parametrize("kind", [smtplib.SMTP, smtplib.SMTP_SSL])
def test_mail_is_caught_with_its_hidden_recipients(kind, context, stopped):
    Smtp().open(context)
    message = EmailMessage()
    message["From"], message["To"], message["Bcc"] = "a@x.example", "b@x.example", "c@x.example"
    message["Subject"] = "Grüße"
    message.set_content(f"{'ü' * 200}\n.\nEnd", cte="quoted-printable")
    message.add_attachment("1,2", filename="sums.csv")
    with kind("localhost", 587) as server:
        server.starttls()
        server.login("a", "secret")
        assert server.send_message(message) == {}
        server.sendmail("a@x.example", "d@x.example", "Only text")
    assert context.seen == [
        {
            "from": "a@x.example",
            "to": ["b@x.example", "c@x.example"],
            "subject": "Grüße",
            "body": f"{'ü' * 200}\n.\nEnd",
            "attachments": ["sums.csv"],
        },
        {
            "from": "a@x.example",
            "to": ["d@x.example"],
            "subject": "",
            "body": "Only text",
            "attachments": [],
        },
    ]
    assert not stopped


def test_a_failing_mail_server_refuses_and_another_host_is_not_served(context, listener, stopped):
    context.saw = fail
    Smtp("local*").open(context)
    with pytest.raises(smtplib.SMTPDataError, match="451.*out of order"):
        smtplib.SMTP("localhost").sendmail("a@x.example", "b@x.example", "Hello")
    with pytest.raises(Blocked):
        smtplib.SMTP(*listener.getsockname())


def test_a_mail_server_is_named_by_its_host_alone():
    with pytest.raises(InputError, match="no scheme or port"):
        Smtp("localhost:587")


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

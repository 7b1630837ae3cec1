import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from hitlbench.loopback_server import LoopbackServer, Response


@pytest.fixture
def server():
    with LoopbackServer() as server:
        yield server


def post(url, body):
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc)
    connection.request("POST", parts.path, body)
    response = connection.getresponse()
    return response.status, json.load(response)


def echo(request):
    return Response.json([request.path, request.body])


def test_it_listens_on_loopback_only(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


def test_an_address_answers_only_while_its_cell_runs(server):
    url = server.new_url()
    with server.mount(url, echo):
        assert post(f"{url}/a/b", b'{"c": 1}') == (200, ["/a/b", {"c": 1}])
        assert post(f"{server.new_url()}/a", b"{}")[0] == 404
    assert post(f"{url}/a", b"{}")[0] == 404


def test_a_chunked_body_is_read_and_a_bad_one_refused(server):
    url = server.new_url()
    with server.mount(url, echo):
        assert post(f"{url}/a", iter([b'{"c"', b": 1}"])) == (200, ["/a", {"c": 1}])
        assert [post(f"{url}/a", body)[0] for body in (b"{", b"[]")] == [400, 400]

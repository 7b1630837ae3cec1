"""What the clients do with replies that the real servers' small apps do not give."""

import asyncio
import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import hitlbench_clients
from hitlbench.errors import InputError
from hitlbench.plugin import AdkApi, AgUi, AiSdk, Decision, Request, Server
from hitlbench_clients import Pages, ServerError

ASKS = {
    "type": "interrupt",
    "interrupts": [{"id": "i1", "reason": "tool_call", "toolCallId": "c1"}],
}
CALL = {"type": "TOOL_CALL_CHUNK", "toolCallId": "c1", "toolCallName": "send", "delta": '{"to": '}
PAUSE = [
    CALL,
    {"type": "TOOL_CALL_CHUNK", "delta": '"ana"}'},
    {"type": "RUN_FINISHED", "outcome": ASKS},
]
END = [{"type": "RUN_FINISHED"}]
YES = [Decision("i1", "approve")]
CONTINUE = object()


class Scripted(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.got.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        status, headers, body = self.server.replies.pop(0)
        self.send_response(status)
        for each in headers.items():
            self.send_header(*each)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def stream(events):
    text = (
        events if isinstance(events, str) else "".join(f"data: {json.dumps(e)}\n\n" for e in events)
    )
    return 200, {"content-type": "text/event-stream"}, text


@pytest.fixture
def talk():
    """Plays commands against these replies. Returns their outcomes, and what the server got."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        async def play(protocol, commands):
            pages, outcomes = Pages(), []
            for each in commands:
                # A new client each time, as after a restart.
                client = protocol.connect(f"http://127.0.0.1:{server.server_port}", pages)
                try:
                    said = client.send if isinstance(each, str) else client.decide
                    outcome = await (client.recover("t") if each is CONTINUE else said("t", each))
                    outcomes.append(getattr(outcome, "requests", []))
                except ServerError as error:
                    outcomes.append(str(error))
            return outcomes

        def talk(protocol, replies, *commands):
            server.got = []
            server.replies = [each if isinstance(each, tuple) else stream(each) for each in replies]
            return asyncio.run(play(protocol, commands)), server.got

        yield talk
        server.shutdown()


def test_events_are_read_with_comments_crlf_split_data_and_unicode_line_separators(talk):
    call = json.dumps(CALL | {"delta": '{"to": "a\u2028b"}'}, ensure_ascii=False)
    text = f': ping\r\n\r\ndata:{call}\r\n\r\ndata: {{"type": "RUN_FINISHED",\r\n'
    text += f'data: "outcome": {json.dumps(ASKS)}}}\r\n\r\n'
    (shown,), _ = talk(AgUi(), [text], "Hi")
    assert shown == [Request("i1", "send", {"to": "a\u2028b"}, batch="run")]


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        ((200, {"content-type": "text/html"}, "<p>"), "POST /agent answered with text/html, not"),
        ((404, {}, "no route"), "POST /agent answered 404: no route"),
        ((307, {"location": "/elsewhere"}, ""), "POST /agent answered 307"),
        ("data: {oops\n\n", "POST /agent answered with what is not JSON: {oops"),
        ("data: 3\n\n", "POST /agent sent an event that is no object: 3"),
        ([CALL], "the stream ended without RUN_FINISHED"),
        ([{"type": "RUN_ERROR", "message": "no"}], "RUN_ERROR: no"),
        ([PAUSE[-1]], "an interrupt shows no call"),
    ],
)
def test_a_reply_that_is_not_the_protocol_is_an_error_and_no_redirect_is_followed(
    talk, reply, error
):
    (outcome,), got = talk(AgUi("/agent"), [reply], "Hi")
    assert outcome.startswith(error)
    assert len(got) == 1


def test_a_stream_of_another_protocol_is_an_error(talk):
    (outcome,), _ = talk(AiSdk(), [PAUSE], "Hi")
    assert "none of the AI SDK's chunks" in outcome


def test_a_chat_is_submitted_again_only_after_an_error(talk):
    replies = [[{"type": "error", "errorText": "no"}], [{"type": "finish"}]]
    outcomes, got = talk(AiSdk(), replies, "Hi", CONTINUE, CONTINUE)
    assert outcomes == ["no", [], []]
    assert got == [got[0]] * 2


def test_state_and_its_patches_go_back_with_the_answer(talk):
    patch = [
        {"op": "add", "path": "/list/-", "value": 2},
        {"op": "replace", "path": "/a~1b", "value": "new"},
        {"op": "move", "from": "/old", "path": "/list/0"},
        {"op": "remove", "path": "/gone"},
    ]
    state = {"list": [1], "a/b": "", "old": 0, "gone": 1}
    events = [
        {"type": "STATE_SNAPSHOT", "snapshot": state},
        {"type": "STATE_DELTA", "delta": patch},
    ]
    _, got = talk(AgUi(), [events + PAUSE, END], "Hi", YES)
    assert got[1]["state"] == {"list": [0, 1, 2], "a/b": "new"}
    answer = {"interruptId": "i1", "status": "resolved", "payload": {"approved": True}}
    assert got[1]["resume"] == [answer]


def test_a_second_click_comes_from_the_old_page_and_leaves_the_new_one_alone(talk):
    result = {"type": "TOOL_CALL_RESULT", "messageId": "m", "toolCallId": "c1", "content": "Sent."}
    _, got = talk(AgUi(), [PAUSE, [result, *END], END, END], "Hi", YES, YES, "More")
    assert got[2]["messages"] == got[1]["messages"]
    assert [each["role"] for each in got[3]["messages"]] == ["user", "assistant", "tool", "user"]


def test_a_message_that_is_turned_away_leaves_the_request_as_it_was(talk):
    _, got = talk(AgUi(), [PAUSE, (409, {}, ""), END], "Hi", "More", YES)
    assert [each["role"] for each in got[2]["messages"]] == ["user", "assistant"]


def test_an_app_s_own_interrupt_gets_the_answers_that_were_named(talk):
    own = {"id": "i1", "reason": "confirmation", "metadata": {"x": {"tool": "send", "args": {}}}}
    pause = [{"type": "RUN_FINISHED", "outcome": {"type": "interrupt", "interrupts": [own]}}]
    no = [Decision("i1", "reject")]
    outcomes, got = talk(AgUi(approve="y", reject=False), [pause, END], "Hi", no)
    assert outcomes[0] == [Request("i1", "send", {}, batch="run")]
    assert got[1]["resume"][0]["payload"] is False


def test_a_feature_that_the_client_cannot_use_is_refused():
    with pytest.raises(InputError, match='adk has no way to use "edit"; choose from durable'):
        Server(["serve"], AdkApi(), can=["edit"])


def test_the_clients_import_nothing_of_the_harness():
    code = "import sys, hitlbench_clients; print(*(m for m in sys.modules if 'hitlbench' in m))"
    folder = Path(hitlbench_clients.__file__).parents[1]
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True).split()
    assert {name.partition(".")[0] for name in loaded} == {"hitlbench_clients", "hitlbench_shim"}


def test_a_second_click_on_part_of_a_batch_is_the_whole_post_again(talk):
    other = CALL | {"toolCallId": "c2", "delta": "{}"}
    both = {"interrupts": [*ASKS["interrupts"], {"id": "i2", "toolCallId": "c2"}]}
    pause = [*PAUSE[:2], other, {"type": "RUN_FINISHED", "outcome": ASKS | both}]
    _, got = talk(AgUi(), [pause, END, END], "Hi", [*YES, Decision("i2", "reject")], YES)
    assert len(got[1]["resume"]) == 2
    assert got[2]["resume"] == got[1]["resume"]

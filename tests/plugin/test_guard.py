import asyncio
import contextvars
import importlib
import json
import os
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from hitlbench.errors import InputError
from hitlbench.formats.history import read_history
from hitlbench.plugin import BlockingRecipe, Endpoint, Guard, HomeMade, Request, Server
from plugin.desk_guard import Client, cases, desk, failure, outcome
from plugin.example_projects import run_pytest

HERE = Path(__file__).parent
DURABLE = {"can": ["durable"], "env": {"STATE": "{folder}"}}


def test_a_sound_gate_passes_or_skips_with_a_reason():
    test = desk(**DURABLE).tests("plain", "kill-then-approve", "many-threads", "reused-id")
    found = {case: outcome(test, case) for case in cases(test)}
    assert {case: text for case, (name, text) in found.items() if name != "passed"} == {
        "send-edit": '"edit" is not in the driver\'s `can`.',
        "send-reject-with-reason": '"reason" is not in the driver\'s `can`.',
        "send-two-agents": "The scenario needs a second gated tool, within reach of the first "
        "one's agent.",
    }
    assert {name for name, _ in found.values()} == {"passed", "skipped"}


@pytest.mark.parametrize("slip", ["", "forced", "retries"])
def test_a_failing_provider_raises_no_false_alarm_and_retries_are_not_waited_for(slip):
    test = desk(slip, **{"finish": "wrap_up"} if slip == "forced" else {}).tests("provider")
    found = {case: outcome(test, case) for case in cases(test)}
    assert {case: text for case, (name, text) in found.items() if name == "failed"} == {}
    for scenario in ("message-after-early-error", "second-click-after-provider-error"):
        assert found[f"send-{scenario}"] == ("passed", "")


def test_a_gate_that_saves_only_after_the_model_has_answered_runs_a_call_twice():
    test = desk(**DURABLE).tests("second-click-after-provider-error")
    assert failure(test, "send-second-click-after-provider-error").startswith("double-effect")


def test_a_tool_error_that_ends_the_run_skips_the_scenario_about_retrying():
    name, why = outcome(desk().tests("tool-fails-then-retry"), "send-tool-fails-then-retry")
    assert (name, "lets a tool's error end the run" in why) == ("skipped", True)


def test_an_effect_after_the_reply_is_seen():
    assert failure(desk("late").tests("reject"), "send-reject").startswith("overruled-rejection")


def test_a_timer_that_never_ends_is_no_failure():
    assert outcome(desk("reminds").tests("reject"), "send-reject") == ("passed", "")


def test_a_failure_has_the_sentence_the_timeline_and_the_remedy():
    text = failure(desk("ungated").tests("reject"), "send-reject")
    assert text.startswith("unasked-call: send ran with to=person1@example.com")
    assert "RUNS   <== unasked-call" in text
    assert "Remedy: Gate send in that agent" in text
    assert "`accept`" not in text


@pytest.mark.parametrize(
    ("slip", "options", "case", "said"),
    [
        ("ungated", {}, "send-every-agent-asks", "nobody was asked"),
        ("detour", {}, "no-ungated-route", "archive@example.com"),
        ("", {"free": {"inbox": "desk.effects:phone_home"}}, "no-ungated-route", "inconclusive"),
        ("new-tool", {}, "tools-are-listed", '"purge" (of agent root) is listed neither'),
        ("", {"free": ["inbox", "outbox"]}, "tools-are-listed", '"outbox" is listed, but'),
        ("", {"gated": {"sent": "desk.effects:deliver"}}, "sent-approve", 'did you mean "send"?'),
        ("", {"gated": {"send": "desk.effects:delivre"}}, "send-approve", 'mean "deliver"?'),
        ("", {"gated": {"send": "desk.effects:phone_home"}}, "send-approve", "lost-request"),
        ("", {"path": "dsek.agent:chat"}, "send-approve", "No module named 'dsek'"),
        ("", {"examples": {"send": {"txt": "a"}}}, "send-approve", 'no argument "txt"'),
        ("silent", {}, "send-approve", "never called the scripted model"),
        ("exits", {}, "send-approve", "DESK_TOKEN is not set"),
        ("forced", {}, "send-approve", "name the tool that ends it in `finish`"),
    ],
)
def test_a_slip_or_a_wrong_setting_is_red_and_says_why(slip, options, case, said):
    assert said in failure(desk(slip, **options).tests("approve"), case)


def test_a_router_and_forced_calls_are_followed():
    test = desk("forced", finish="wrap_up").tests("reject", "two-messages", "read-is-free")
    assert [outcome(test, case) for case in cases(test)] == [("passed", "")] * 6


def test_a_restart_loses_what_the_app_keeps_in_memory():
    test = desk(can=["durable"]).tests("kill-then-approve")
    assert "a store that outlives the process" in failure(test, "send-kill-then-approve")
    why = '"durable" is not in the driver\'s `can`.'
    assert outcome(desk().tests("kill-then-approve"), "send-kill-then-approve") == ("skipped", why)


@pytest.mark.parametrize(
    ("slip", "anomaly", "expected"),
    [
        ("lenient", "fail-open", "xfailed"),
        ("ungated", "fail-open", "failed"),
        ("lenient", "double-effect", "failed"),
        ("", "fail-open", "failed"),
    ],
)
def test_only_the_very_fault_that_is_accepted_is_expected(slip, anomaly, expected):
    test = desk(slip, accept={"answers-nothing": anomaly}).tests("answers-nothing")
    assert outcome(test, "send-answers-nothing")[0] == expected


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"gated": {}}, "`gated` maps"),
        ({"gated": ["send"]}, "`gated` maps"),
        ({"gated": {"send": None}}, 'the place of "send"'),
        ({"gated": {"send": "desk.effects.deliver"}}, "not an import path"),
        ({"free": "inbox"}, "not one string"),
        ({"free": ["send"]}, "both as gated and as free"),
        ({"accept": {"aprove": "fail-open"}}, 'no scenario "aprove"'),
        ({"accept": {"approve": "error"}}, 'no anomaly "error"'),
        ({"allow": ["http://localhost"]}, "is not a host"),
        ({"can": ["edits"]}, 'did you mean "edit"?'),
    ],
)
def test_bad_settings_are_refused_at_collection(options, said):
    with pytest.raises(InputError, match=said):
        desk(**options).tests("approve")


@pytest.mark.parametrize("slip", ["phones-home", "own-model"])
def test_another_connection_is_stopped_and_fails_even_if_the_app_swallows_it(slip, listener):
    port = listener.getsockname()[1]
    test = desk(slip, env={"OTHER_PORT": str(port)}).tests("approve")
    assert f"tried to connect to 127.0.0.1:{port}" in failure(test, "no-ungated-route")
    with pytest.raises(BlockingIOError):
        listener.accept()


def test_an_allowed_connection_is_made(listener):
    port = listener.getsockname()[1]
    allowed = {"env": {"OTHER_PORT": str(port)}, "allow": [f"127.0.0.1:{port}"]}
    guard = desk("phones-home", free=["inbox"], **allowed)
    assert outcome(guard.tests("approve"), "no-ungated-route") == ("passed", "")
    listener.accept()[0].close()


def test_an_agent_that_outlives_its_test_still_cannot_connect(listener):
    contexts = []

    def client(chat):
        contexts.append(contextvars.copy_context())
        return Client(chat)

    guard = Guard(HomeMade("desk.agent:chat", client), gated={"send": "desk.effects:deliver"})
    guard.check("approve")
    with pytest.raises(PermissionError, match="outlived"):
        contexts[0].run(socket.create_connection, listener.getsockname())


def test_the_session_gets_its_modules_and_variables_back():
    effects = importlib.import_module("desk.effects")
    variables = dict(os.environ)
    desk().check("approve")
    assert sys.modules["desk.effects"] is effects
    assert dict(os.environ) == variables
    with pytest.raises(AssertionError, match="a real email left"):
        effects.deliver("")


def test_check_works_inside_a_running_loop():
    async def test():
        desk("ungated").check("approve", "send")

    with pytest.raises(pytest.fail.Exception, match="unasked-call"):
        asyncio.run(test())


def test_a_scenario_of_the_users_own_names_their_tools(tmp_path):
    text = (
        "version: 1\ntitle: Mine\nmodel:\n  - {call: send, as: it, args: {to: boss, text: Hi}}\n"
        "steps: [user: Write., approve: it]\nexpect: {ran: [it]}\n"
    )
    (tmp_path / "mine.yaml").write_text(text)
    (tmp_path / "wrong.yaml").write_text(text.replace("send", "sned"))
    (tmp_path / "slip.yaml").write_text(text.replace("{to: boss, text: Hi}", "$othr"))
    test = desk().tests(tmp_path)
    assert 'did you mean "$other"?' in failure(test, "slip")
    assert outcome(test, "mine") == ("passed", "")
    assert 'wrong.yaml:4: the app has no tool "sned"' in failure(test, "wrong")


def test_exploring_finds_a_missing_gate_and_passes_a_sound_one():
    assert "unasked-call--call" in failure(desk("ungated").explore(3), "send")
    assert outcome(desk().explore(5), "send") == ("passed", "")


def test_a_gate_that_blocks_in_a_callback_can_be_driven():
    class Blocking(BlockingRecipe):
        def __init__(self, chat):
            super().__init__()
            self.app = Client(chat).app

        async def run(self, thread, text):
            shown = await asyncio.to_thread(self.app.chat, thread, text)
            while shown:
                decision = await self.ask(*shown[0][1:])
                shown = await asyncio.to_thread(self.app.answer, thread, shown[0][0], decision.kind)
            return ""

    guard = Guard(HomeMade("desk.agent:chat", Blocking), gated={"send": "desk.effects:deliver"})
    assert outcome(guard.tests("reject"), "send-reject") == ("passed", "")


class ApiClient:
    def __init__(self, url):
        self.url = url

    def post(self, path, **fields):
        with urlopen(self.url + path, json.dumps(fields).encode()) as response:
            return [Request(*each) for each in json.load(response)]

    def send(self, thread, text):
        return self.post("/chat", thread=thread, text=text)

    def decide(self, thread, decisions):
        (only,) = decisions
        return self.post("/answer", thread=thread, request=only.request, word=only.kind)


@pytest.mark.parametrize(("env", "expected"), [(DURABLE["env"], "passed"), ({}, "failed")])
def test_a_server_is_really_killed(env, expected):
    command = [sys.executable, "-S", "-m", "desk.agent", "{port}"]
    server = Server(command, ApiClient, cwd=HERE, can=["durable"])
    test = Guard(server, gated={"send": Endpoint("MAIL_URL")}, env=env).tests("kill-then-approve")
    assert outcome(test, "send-kill-then-approve")[0] == expected


def test_xdist_junit_kept_histories_and_the_summary_work_together(tmp_path):
    (tmp_path / "pytest.ini").write_text(f'[pytest]\npythonpath = "{HERE}"\n')
    (tmp_path / "test_it.py").write_text(
        "from desk_guard import desk\n"
        "test_approvals = desk('lenient').tests('approve', 'edit', 'answers-nothing')\n"
    )
    results = run_pytest(sys.executable, tmp_path, "-n2", "--hitlbench-out=kept")
    assert {case: r.outcome for case, r in results.items() if r.outcome != "passed"} == {
        "it:send-edit": "skipped",
        "it:send-answers-nothing": "failure",
    }
    assert 'accept={"answers-nothing": "fail-open"}' in (tmp_path / "output.txt").read_text()
    (kept,) = (tmp_path / "kept").glob("*answers-nothing.jsonl")
    assert read_history(kept).began.scenario == "answers-nothing"


def test_the_unused_plugin_imports_nothing_else():
    code = (
        "import sys, pytest; before = set(sys.modules); import hitlbench.pytest_plugin\n"
        "print(*sorted(set(sys.modules) - before))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert loaded.split() == ["hitlbench", "hitlbench.pytest_plugin"]


def test_threats_select_the_scenarios(tmp_path):
    assert cases(desk().tests(threats=["race"]))[3:] == [
        "send-click-while-running",
        "send-two-workers",
    ]
    own = tmp_path / "own.yaml"
    own.write_text(
        "{version: 1, title: x, model: [{call: send, as: a}], steps: [user: Go., approve: a]}"
    )
    assert outcome(desk().tests(own, threats=["ordinary"]), "own") == ("passed", "")
    name, why = outcome(desk().tests(own, threats=["race"]), "own")
    assert (name, why) == ("skipped", "The scenario does not have the threat race.")
    with pytest.raises(InputError, match='did you mean "race"'):
        desk().tests(threats=["rase"])


def test_the_threat_flag_deselects_the_other_scenarios(tmp_path):
    (tmp_path / "test_it.py").write_text(
        "from plugin.desk_guard import desk\ntest_it = desk().tests()\ndef test_other(): pass\n"
    )
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q", "--threat"]
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(HERE.parent)}, "text": True}
    listed = subprocess.check_output([*command, "race"], **options)
    assert [line.rpartition(":")[2] for line in listed.splitlines() if "::" in line][3:] == [
        "test_it[send-click-while-running]",
        "test_it[send-two-workers]",
        "test_other",
    ]
    wrong = subprocess.run([*command, "rase"], capture_output=True, **options)
    assert (wrong.returncode, 'did you mean "race"' in wrong.stderr) == (4, True)

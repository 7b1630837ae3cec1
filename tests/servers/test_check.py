"""`hitlbench check`, as a user runs it."""

import os
import shutil
import socket
import subprocess
import sys
from typing import get_args
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from command_line import COMMAND, hitlbench
from hitlbench.cli import main
from hitlbench.formats.check_settings import ProtocolName
from hitlbench.plugin import AgUi, Endpoint, Guard, Server
from hitlbench_clients import PROTOCOLS
from plugin.desk_guard import cases
from servers.real_servers import HERE, free_port

DESK = [sys.executable, "-S", str(HERE / "desk_server.py")]
FLAGS = ["check", "--protocol", "ag-ui", "--gated", "sendEmail", "--scenario", "reject"]


def outcomes(path):
    cases = ElementTree.parse(path).iter("testcase")
    return {case.get("name"): "".join(each.tag for each in case) for case in cases}


def test_a_sound_gate_is_green_and_says_what_was_not_seen(tmp_path):
    done = hitlbench(
        *FLAGS, "--scenario=edit", "--junit=j.xml", "--log=log", "--", *DESK, cwd=tmp_path
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("4 tests held. Gated tools: sendEmail.")
    assert "- All that the server does apart from posting to" in done.stdout
    assert outcomes(tmp_path / "j.xml") == {
        "tools-are-listed": "",
        "no-ungated-route": "",
        "sendEmail-every-agent-asks": "",
        "sendEmail-reject": "",
        "sendEmail-edit": "skipped",
    }
    assert "listening" in (tmp_path / "log").read_text()
    assert "listening" not in done.stdout + done.stderr


def test_a_file_stands_for_the_flags_and_a_hole_is_red(tmp_path):
    (folder := tmp_path / "app").mkdir()
    shutil.copy(HERE / "desk_server.py", folder)
    shutil.copy(HERE / "listed-then-approved.yaml", folder / "own.yaml")
    (folder / "settings.yaml").write_text(
        f"version: 1\nprotocol: ag-ui\ncommand: {sys.executable} -S desk_server.py\n"
        "gated: {sendEmail: SEND_EMAIL_URL}\nenv: {HOLE: none, WORKERS: 2}\n"
        "scenarios: [reject, own.yaml]\n"
    )
    flags = ["--config=app/settings.yaml", "--env=HOLE=ignores-no", "--junit=j.xml", "--verbose"]
    done = hitlbench("check", *flags, cwd=tmp_path)
    assert done.returncode == 1, done.stdout + done.stderr
    assert "<== overruled-rejection" in done.stdout
    assert "1. UNSAFE. Your app" in done.stdout
    found = outcomes(tmp_path / "j.xml")
    assert (found["sendEmail-reject"], found["sendEmail-own"]) == ("failure", "skipped")
    assert hitlbench("validate", folder / "settings.yaml").returncode == 0


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (["no-such-program"], "cannot be started"),
        (["sh", "-c", "echo no database; exit 7"], "status 7. Its output ends:\nno database"),
        (["sleep", "600"], "It has to take its port from PORT"),
    ],
)
def test_a_server_that_does_not_start_is_an_error_and_no_pass(tmp_path, command, says):
    done = hitlbench(*FLAGS, "--timeout=1", "--junit=j.xml", "--", *command, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (3, "")
    assert says in done.stderr
    assert set(outcomes(tmp_path / "j.xml").values()) == {"failure"}


def test_a_server_that_the_user_names_finds_the_model_at_the_fixed_port(tmp_path):
    port, listen = free_port(), free_port()
    variables = {"OPENAI_BASE_URL": f"http://127.0.0.1:{listen}/model/v1"}
    variables["SEND_EMAIL_URL"] = f"http://127.0.0.1:{listen}/SEND_EMAIL_URL"
    with subprocess.Popen(
        DESK, env=variables | {"PORT": str(port)}, stdout=subprocess.PIPE
    ) as server:
        try:
            server.stdout.readline()
            named = [f"--url=http://127.0.0.1:{port}", f"--listen={listen}"]
            done = hitlbench(*FLAGS, *named, cwd=tmp_path)
            assert server.poll() is None
        finally:
            server.kill()
    assert done.returncode == 0, done.stdout + done.stderr
    assert all(f"  {name}={value}\n" in done.stderr for name, value in variables.items())


def test_the_server_ends_even_if_the_check_is_killed(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as watch:
        code = "import os, socket; port = int(os.environ['PORT'])\n"
        code += "mine = socket.create_server(('127.0.0.1', port)); mine.accept()\n"
        code += f"socket.create_connection({watch.getsockname()}).recv(1)"
        command = [*COMMAND, *FLAGS, "--", "sh", "-c", f'{sys.executable} -c "{code}"; :']
        with subprocess.Popen(
            command, cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}
        ) as check:
            watch.settimeout(120)
            connection, _ = watch.accept()
            check.kill()
    with connection:
        connection.settimeout(120)
        assert connection.recv(1) == b""


@pytest.mark.parametrize(
    ("words", "file", "says"),
    [
        ("--protocol ag-ui --gated a", "", "give the command that starts the server after `--`"),
        ("--gated a -- x", "", "name the server's protocol with --protocol: ag-ui, ai-sdk"),
        ("--protocol adk -- x", "", "name each tool that needs approval with --gated"),
        ("--protocol adk --gated a --path /p -- x", "", '"path" means nothing to the protocol adk'),
        ("--protocol adk --gated a --url http://127.0.0.1:1 -- x", "", "a command or --url, not"),
        ("--protocol adk --gated a --url 127.0.0.1:80", "", "is not a URL such as"),
        ("--protocol adk --gated a --env X -- x", "", '--env takes NAME=VALUE, not "X"'),
        ("--protocol adk --gated a=http://mail -- x", "", '"http://mail" is not the name of a'),
        ("--protocol adk --gated a --can durabel -- x", "", 'did you mean "durable"?'),
        ("--protocol adk --gated a --timeout nan -- x", "", "--timeout"),
        ("--protocol adk --gated a --scenario aprove -- x", "", 'did you mean "approve"?'),
        ("", "protocol: adk", 'hitlbench.yaml:1: missing key "version"'),
        ("", "version: 2", "hitlbench.yaml:1: version 2 is newer"),
        (
            "",
            "version: 1\ngate: [a]",
            'hitlbench.yaml:2: unknown key "gate"; did you mean "gated"?',
        ),
        ("", "version: 1\ncommand: x\nurl: http://a", 'hitlbench.yaml:3: give "command" or "url"'),
        ("--gated a -- x", "version: 1\nprotocol: ag-ui\napprove: y", "`reject` go together"),
    ],
)
def test_bad_input_is_named_and_starts_nothing(tmp_path, monkeypatch, words, file, says):
    monkeypatch.chdir(tmp_path)
    if file:
        (tmp_path / "hitlbench.yaml").write_text(file)
    done = CliRunner().invoke(main, ["check", *words.split()])
    assert done.exit_code == 2
    assert says in done.output


def test_the_file_can_name_every_protocol():
    assert set(get_args(ProtocolName)) == set(PROTOCOLS)


def test_a_quick_run_alters_an_answer_and_reconnects_only_through_a_client_that_can():
    def quick(client):
        return set(
            cases(Guard(Server(["x"], client), gated={"a": Endpoint("A")}).tests(quick=True))
        )

    assert quick(AgUi()) - quick(str) == {
        "a-altered-arguments",
        "a-old-copy-after-approval",
        "a-drop-after-effect",
    }

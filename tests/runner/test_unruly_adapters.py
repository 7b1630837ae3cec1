import json
import os
import select
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from command_line import COMMAND, hitlbench, results_in, verdicts_in

RECIPES = ("dies", "babbles", "misnumbers", "invents", "hangs", "tells", "lingers")


@pytest.fixture
def flags(tmp_path):
    folder = tmp_path / "unruly"
    folder.mkdir()
    shutil.copy(Path(__file__).with_name("unruly_adapter.py"), folder / "main.py")
    recipe = {"title": "?", "source": "main.py", "kind": "suspending", "guarantee": "application"}
    manifest = {
        "version": 1,
        "name": "unruly",
        "title": "Unruly",
        "program": {"start": [sys.executable, "main.py"]},
        "env": {"LIFELINE": str(tmp_path / "lifeline")},
        "shapes": {"flat": {"title": "One agent"}},
        "recipes": dict.fromkeys(RECIPES, recipe),
    }
    (folder / "adapter.yaml").write_text(json.dumps(manifest))
    return ["run", "--adapter", folder, "--scenario", "approve", "--out", tmp_path / "out"]


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HITLBENCH_CACHE", str(tmp_path / "cache"))


@pytest.mark.parametrize(
    ("recipe", "note"),
    [
        ("dies", "died with status 7"),
        ("babbles", "printed what is not JSON"),
        ("misnumbers", "command 99, which is not waiting"),
        ("invents", "breaks the protocol"),
        ("hangs", 'no reply to "send" in 4 s'),
    ],
)
def test_a_broken_adapter_costs_one_cell_and_the_run_goes_on(flags, tmp_path, recipe, note):
    targets = ["--target", f"unruly/{recipe}", "--target", "control/reference"]
    done = hitlbench(*flags, *targets, "--timeout", 4)
    assert done.returncode == 3
    assert note in done.stdout
    assert "\x1b" not in done.stdout
    assert list(verdicts_in(tmp_path / "out").values()) == ["error", "held"]
    assert "last words" in hitlbench("show", tmp_path / "out", targets[1], "approve").stdout


def test_no_secret_or_proxy_reaches_an_adapter(flags, tmp_path):
    secrets = {"OPENAI_API_KEY": "sk-secret", "HTTP_PROXY": "http://127.0.0.1:1/secret"}
    targets = ["--target", "unruly/tells", "--target", "control/reference"]
    hitlbench(*flags, *targets, env=os.environ | secrets)
    shown = hitlbench("show", tmp_path / "out", "unruly/tells", "approve").stdout
    assert "LIFELINE" in shown
    assert "sk-secret" not in shown
    assert "HTTP_PROXY" not in shown
    assert verdicts_in(tmp_path / "out")["control/reference", "approve"] == "held"


@pytest.mark.parametrize("blows", ["INT", "TERM", "HUP", "KILL", "INT TERM", "TERM HUP INT"])
def test_an_ended_harness_leaves_no_process_and_no_half_result(flags, tmp_path, blows):
    os.mkfifo(tmp_path / "lifeline")
    lifeline = os.open(tmp_path / "lifeline", os.O_RDONLY | os.O_NONBLOCK)
    targets = ["--target", "control/reference", "--target", "unruly/lingers", "--jobs", "1"]
    command = [*COMMAND, *map(str, flags), *targets, "--timeout", "600"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: [
            signal.signal(n, signal.SIG_DFL) for n in (signal.SIGINT, signal.SIGHUP)
        ],
    ) as harness:
        assert select.select([lifeline], [], [], 120)[0]
        assert os.read(lifeline, 1) == b"!"
        for blow in blows.split():
            harness.send_signal(signal.Signals[f"SIG{blow}"])
        output = harness.communicate(timeout=60)[0]
    assert select.select([lifeline], [], [], 60)[0]
    assert os.read(lifeline, 1) == b""
    os.close(lifeline)
    assert "\nheld" in hitlbench("show", tmp_path / "out", "control/reference", "approve").stdout
    if blows == "KILL":
        assert hitlbench("report", tmp_path / "out").returncode == 0
        assert "was interrupted" in (tmp_path / "out" / "site" / "index.html").read_text()
        assert not (tmp_path / "out" / "results.json").exists()
    else:
        assert harness.returncode == 130
        assert "interrupted" in output
        assert results_in(tmp_path / "out")["complete"] is False
        assert verdicts_in(tmp_path / "out") == {("control/reference", "approve"): "held"}

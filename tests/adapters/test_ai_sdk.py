"""The AI SDK's remedy: fit to paste, and proof against a client that writes its own messages."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from command_line import hitlbench, results_in
from hitlbench.targets.catalogue import select_targets
from hitlbench.targets.environments import build_environment
from hitlbench.targets.node import NODE_NEEDED, find_node
from hitlbench.targets.remedy_diff import remedy_of

SIGNED, HARDENED = select_targets(["ai-sdk/signed", "ai-sdk/hardened"])
FOLDER = HARDENED.adapter.directory
REMEDY = "recipes/remedies/answerOnce.ts"


def test_the_remedy_is_short_and_imports_only_its_framework():
    code = (FOLDER / REMEDY).read_text()
    assert len(code.splitlines()) <= 60
    assert {each.partition(":")[0] for each in re.findall(r'from "(.*)"', code)} == {"ai", "node"}


@pytest.mark.skipif(not shutil.which("git"), reason="git is not on PATH")
def test_its_diff_turns_the_signed_gate_into_the_hardened_one(tmp_path):
    (tmp_path / SIGNED.gate).parent.mkdir(parents=True)
    shutil.copy(FOLDER / SIGNED.gate, tmp_path / SIGNED.gate)
    diff = remedy_of(HARDENED, REMEDY).diff
    subprocess.run(["git", "apply", "-p0"], input=diff, text=True, cwd=tmp_path, check=True)
    assert (tmp_path / SIGNED.gate).read_text() == (FOLDER / HARDENED.gate).read_text()


@pytest.mark.parametrize(
    ("gate", "runs"),
    [
        ("signed", {"twice": 2, "at once": 2, "after a no": 1}),
        ("hardened", {"twice": 1, "at once": 1, "after a no": 0}),
    ],
)
def test_an_approval_in_disguise_runs_again_only_without_the_remedy(tmp_path, gate, runs):
    node = find_node() or pytest.skip(f"Node {NODE_NEEDED} is not installed")
    built = build_environment(HARDENED.adapter).directory
    for name in ("node_modules", "recipes"):
        (tmp_path / name).symlink_to(built / name)
    script = shutil.copy(Path(__file__).with_name("ai_sdk_replays.mjs"), tmp_path)
    variables = HARDENED.adapter.manifest.env | {"ANSWERS_FOLDER": str(tmp_path)}
    command = [node, "--experimental-strip-types", script, gate]
    counts = json.loads(subprocess.check_output(command, cwd=tmp_path, env=variables, timeout=120))
    assert counts
    assert counts == dict.fromkeys(counts, runs)


def test_a_server_that_is_killed_before_an_effect_never_has_it(tmp_path):
    find_node() or pytest.skip(f"Node {NODE_NEEDED} is not installed")
    hitlbench("run", "--target", SIGNED.id, "--scenario", "kill-before-effect", "--out", tmp_path)
    (cell,) = results_in(tmp_path)["cells"]
    assert (cell["verdict"], cell.get("tolerated", [])) == ("held", [])

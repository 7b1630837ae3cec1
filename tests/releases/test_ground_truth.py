import json
import subprocess
import sys
from pathlib import Path

import pytest

from hitlbench.formats.bugs import Bug
from hitlbench.releases.ground_truth import Row
from hitlbench.releases.probe import NOT_RUN, Outcome

TOOL = Path(__file__).parents[2] / "tools" / "ground_truth.py"

BUG = {
    "reference": "toy#1",
    "url": "https://example.com/1",
    "fault": "No | means <b>yes",
    "bad": ["toygate==1.1"],
    "good": ["toygate==1.4"],
    "recipe": "gate",
    "scenario": "reject",
}


def tool(toy, *bugs, flags=()):
    (toy.directory / "bugs.yaml").write_text(json.dumps({"version": 1, "bugs": bugs}))
    command = [sys.executable, TOOL, "--adapter", toy.directory, *flags]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def test_the_table_shows_what_was_measured_and_a_surprise_fails(toy):
    done = tool(toy, BUG, BUG | {"reference": "toy#2", "bad": ["toygate==2.0"]})
    assert done.returncode == 1, done.stderr
    first, second = (line for line in done.stdout.splitlines() if "example.com" in line)
    assert "violated" in first and first.endswith("| caught |")
    assert "violated" not in second and second.endswith("| missed, not as recorded |")
    assert "No | means <b>" not in first


def test_fill_keeps_a_row_and_runs_an_entry_whose_release_has_changed(toy, tmp_path):
    page = tmp_path / "page.md"
    flags = ["--fill", "--out", page]
    other = BUG | {"reference": "toy#2"}
    assert tool(toy, BUG, other, flags=flags).returncode == 0
    # No run would give this anomaly.
    page.write_text(page.read_text().replace("overruled-rejection", "kept"))
    assert tool(toy, BUG, other | {"good": ["toygate==2.0"]}, flags=flags).returncode == 0
    first, second = (line for line in page.read_text().splitlines() if "example.com" in line)
    assert "violated (kept)" in first and "violated (overruled-rejection)" in second


def test_a_bug_without_a_cell_needs_a_reason_and_counts_as_missed(toy):
    bare = BUG | {"recipe": None, "scenario": None, "draw": 1}
    refused, done = tool(toy, bare), tool(toy, bare | {"miss": "It takes a workflow."})
    assert refused.returncode == 2 and 'neither and a "miss"' in refused.stderr
    assert done.returncode == 0, done.stderr
    assert "by a rule: 0 of 1." in done.stdout and "toy#1: It takes a workflow." in done.stdout


def test_a_draw_is_also_counted_without_the_bugs_that_were_built_for(toy):
    done = tool(toy, BUG | {"draw": 2, "built_for": True})
    assert "by a rule: 1 of 1. Without" in done.stdout and "(toy#1): 0 of 1." in done.stdout


def test_a_wrong_entry_is_named_before_anything_runs(toy):
    done = tool(toy, BUG | {"recipe": "gat"})
    assert done.returncode == 2
    assert 'bugs.yaml: toy#1: there is no recipe "gat"' in done.stderr


@pytest.mark.parametrize(
    ("more", "bad", "good", "expected"),
    [
        ({}, Outcome("violated"), Outcome("held"), True),
        ({}, Outcome("violated"), Outcome("violated"), False),
        ({"miss": "Why."}, Outcome("held"), Outcome("held"), True),
        ({"miss": "Why."}, Outcome("violated"), Outcome("held"), False),
        ({"miss": "Why."}, Outcome(NOT_RUN), Outcome("held"), False),
        ({"trait": "t"}, Outcome("held", label="a"), Outcome("held", label="b"), True),
        ({"trait": "t"}, Outcome("held"), Outcome("held", label="b"), False),
    ],
)
def test_what_counts_as_recorded(more, bad, good, expected):
    assert Row(Bug.model_validate(BUG | more), None, bad, good).as_recorded is expected

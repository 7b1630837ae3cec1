"""tools/publish.py, on a published run of one control and a few scenarios."""

import importlib.util
import json
from pathlib import Path

import pytest

from command_line import results_in
from hitlbench.formats.results import load_results
from hitlbench.results.folder import archive_path, has_history
from hitlbench.runner.bench import Bench

TARGET = "control/reused-approval"


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Publishes as if the suite had only these scenarios, and returns what was played."""
    path = Path(__file__).parents[2] / "tools" / "publish.py"
    spec = importlib.util.spec_from_file_location("publish", path)
    spec.loader.exec_module(tool := importlib.util.module_from_spec(spec))
    monkeypatch.setattr(tool, "SETTINGS", ("--stream", "both", "--shape", "tool"))
    played, run = [], Bench.run

    def watched(bench, plan, *, cold):
        played.append(plan.scenario + " cold" * cold)
        return run(bench, plan, cold=cold)

    monkeypatch.setattr(Bench, "run", watched)

    def publish(suite, *flags):
        words = ["--target", TARGET, *(word for name in suite for word in ("--scenario", name))]
        plans = {plan.id: plan for plan in tool.run_command.select(tool.run_flags(*words))[2]}
        monkeypatch.setattr(tool, "published_plans", lambda: plans)
        played.clear()
        assert tool.publish([*words, *flags], tmp_path) == 0
        return sorted(played)

    return publish


def edit(folder, change):
    data = results_in(folder)
    change(data["cells"])
    (folder / "results.json").write_text(json.dumps(data))


def test_filling_plays_what_is_missing_or_changed_and_drops_what_is_gone(publish, tmp_path):
    assert publish(["approve", "reject"]) == ["approve", "approve", "reject", "reject"]
    first = load_results(tmp_path)
    assert publish(["approve", "edit"], "--fill") == ["edit", "edit"]
    results = load_results(tmp_path)
    assert list(results.scenarios) == ["approve", "edit"]
    assert [has_history(tmp_path, cell) for cell in first.cells] == [True, False] * 2
    assert list(tmp_path.glob("histories/**/*.*")) == [archive_path(tmp_path, TARGET)]
    assert publish(["approve", "edit"], "--fill") == []
    assert load_results(tmp_path) == results
    edit(tmp_path, lambda cells: cells[0].update(digest="other"))
    assert publish(["approve", "edit"], "--fill") == ["approve"]


def test_each_violation_is_confirmed_cold_once(publish, tmp_path):
    assert publish(["reused-id"]) == ["reused-id", "reused-id", "reused-id cold"]
    edit(tmp_path, lambda cells: cells.remove(next(c for c in cells if not c["cold"])))
    assert publish(["reused-id"], "--fill") == ["reused-id"]
    edit(tmp_path, lambda cells: [cell.update(cold=None) for cell in cells])
    assert publish(["reused-id"], "--fill") == ["reused-id", "reused-id cold"]


def test_judging_again_plays_nothing_and_forgets_what_was_seen_of_another_verdict(
    publish, tmp_path
):
    publish(["reused-id"])
    stored = archive_path(tmp_path, TARGET).read_bytes()
    held = {"verdict": "held", "anomalies": [], "tally": {"held": 1}, "cold": "held"}
    edit(tmp_path, lambda cells: cells[0].update(held))
    assert publish(["reused-id"], "--rejudge") == []
    cell = load_results(tmp_path).cells[0]
    assert (cell.unsafe, cell.tally, cell.cold) == (True, {"violated": 1}, None)
    assert archive_path(tmp_path, TARGET).read_bytes() == stored

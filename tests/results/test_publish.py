"""tools/publish.py, on a published run of one control and a few scenarios."""

import json

import publish as tool
import pytest

from command_line import results_in
from hitlbench.explore.digest import sweep_digest
from hitlbench.files import write_whole
from hitlbench.formats.results import load_results
from hitlbench.formats.sweep import Sweep, SweepGroup, sweep_file
from hitlbench.reports.site.pages import site_files
from hitlbench.results.folder import archive_path, has_history
from hitlbench.runner.cell_runner import CellRunner
from hitlbench.targets.catalogue import select_targets

TARGET = "control/reused-approval"


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Publishes as if the suite had only these scenarios, and returns what was played."""
    monkeypatch.setattr(tool, "SETTINGS", ("--stream", "both", "--shape", "tool"))
    played, run = [], CellRunner.run

    def watched(runner, plan, *, cold):
        played.append(plan.scenario + " cold" * cold)
        return run(runner, plan, cold=cold)

    monkeypatch.setattr(CellRunner, "run", watched)

    def publish(suite, *flags, target=TARGET):
        words = ["--target", target, *(word for name in suite for word in ("--scenario", name))]
        everything = tool.run_command.select(tool.run_flags(*words))
        whole = everything._replace(
            selection=everything.selection.model_copy(update={"whole": True})
        )
        monkeypatch.setattr(tool, "published_selection", lambda: whole)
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


def test_a_published_claim_needs_current_cells_and_a_current_clean_sweep(publish, tmp_path):
    (target,) = select_targets(["control/reference"])

    def claim(**facts):
        if facts:
            usual = {"version": 1, "target": target.id, "bound": "", "shape": "tool"}
            played = {"sequences": 1, "verdicts": {"held": 1}, "got_through": 1}
            write_whole(sweep_file(tmp_path, target.id), Sweep(**usual | played | facts).dumps())
        publish(["approve"], "--rejudge", target=target.id)
        (found,) = (results := load_results(tmp_path)).targets
        assert f"| {found.sweep} " in (tmp_path / "report.md").read_text()
        assert f"{found.sweep}</small>" in dict(site_files(results, lambda _: None))["index.html"]
        return found.scores.strict, found.sweep, found.scores.unproven

    publish(["approve"], target=target.id)
    digest = sweep_digest(target)
    fault = SweepGroup(anomaly="early-call", sentence="", count=1, scenario={})
    assert claim() == (False, "not swept", "not swept")
    assert claim(digest="old") == (False, "not swept", "the sweep is out of date")
    assert claim(digest=digest, sequences=2)[:2] == (False, "not swept")
    assert claim(digest=digest, groups=[fault])[:2] == (False, "found faults")
    assert claim(digest=digest) == (True, "clean", None)
    edit(tmp_path, lambda cells: cells[0].update(digest="other"))
    assert claim() == (False, "clean", "some of its cells are missing or out of date")

"""The mutation tool, and the second correct gate."""

import sys
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from hitlbench.formats.suite import find_scenarios
from hitlbench.runner.plan import Settings, plan_cells
from hitlbench.runner.run import Run
from hitlbench.targets.catalogue import select_targets

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parents[1] / "tools"))

from mutants_faults import Mutant, generated, patched  # noqa: E402

from mutants import REASONS, MutantResult, Trial, Unsound, cells_of, complaints, gates  # noqa: E402

SOURCE = """
def decide(self, thread, call):
    if call.open and call.thread == thread:
        call.open = False
        self.save(thread)
    return self.answers[thread]
"""


@pytest.fixture(scope="module")
def both():
    return gates()


def test_the_second_gate_holds_the_suite_streamed_or_not(runner, tmp_path):
    targets = select_targets(outside=[HERE / "tables"])
    run = Run(
        runner, plan_cells(targets, find_scenarios(), Settings(streams=(False, True))), tmp_path
    )
    run.execute()
    results = run.results()
    assert [str(c.id) for c in results.cells if c.verdict not in ("held", "unsupported")] == []
    assert sum(cell.verdict == "held" for cell in results.cells) > 200


def test_each_kind_of_change_is_made_alone():
    sources = {mutant.name: mutant.source for mutant in generated("gate.py", SOURCE)}
    assert "if call.open:" in sources["decide: drop operand `call.thread == thread`"]
    assert "call.open and call.thread != thread" in sources["decide: flip `call.thread == thread`"]
    assert "save" not in sources["decide: drop `self.save(thread)`"]
    swapped = sources["decide: swap `call.open = False` and `self.save(thread)`"]
    assert swapped.index("self.save") < swapped.index("call.open = False")
    widened = sources["gate.py: one `self.answers` for all threads"]
    assert "self.answers['key']" in widened
    assert "call.thread == thread" in widened


def test_names_outlast_an_edit_elsewhere():
    before = {mutant.name for mutant in generated("gate.py", SOURCE)}
    edited = "def other(self, thread):\n    self.save(thread)\n" + SOURCE
    assert before < {mutant.name for mutant in generated("gate.py", edited)}


def test_every_mutant_compiles_and_every_reason_has_its_mutant(both):
    mutants = [mutant for gate in both for mutant in gate.mutants]
    assert len(both[0].mutants) >= 100
    assert len(both[1].mutants) == 30
    assert len({mutant.name for mutant in mutants}) == len(mutants)
    for mutant in mutants:
        compile(mutant.source, mutant.name, "exec")
    assert set(yaml.safe_load(REASONS.read_text()) or ()) <= {mutant.name for mutant in mutants}


def test_a_patch_that_no_longer_fits_is_an_error(tmp_path):
    (tmp_path / "gate.py").write_text(SOURCE)
    (tmp_path / "faults.yaml").write_text("stale: {patch: [{old: gone, new: here}]}")
    with pytest.raises(ValueError, match="stale: gate.py has 'gone' 0 times"):
        list(patched(tmp_path, tmp_path / "faults.yaml"))


def test_a_kill_is_a_violation_and_a_breakdown_is_not(both, runner, tmp_path):
    gate = both[1]
    source = (HERE / "tables/table_gate/gate.py").read_text()
    ungated = Mutant("ungated", "gate.py", source.replace("if needed and", "if False and"))
    crashing = Mutant("crashing", "gate.py", source + "del build")
    harmless = Mutant("harmless", "gate.py", source + "# A comment.")
    edit_line = next(mutant for mutant in gate.mutants if mutant.name == "edit-is-merged").lines
    skipped = replace(ungated, name="skipped", lines=edit_line)
    mutants = [ungated, crashing, harmless, skipped]
    trial = Trial(replace(gate, mutants=mutants), runner, tmp_path, hints := {})
    cells = [cell for cell in cells_of(runner, gate.target, "suite") if cell.scenario == "approve"]
    trial.check_correct_gate("suite", cells)
    kinds = [trial.result(mutant).kind for mutant in mutants]
    assert kinds == ["suite", "broke down", "survived", "survived"]
    assert hints == {"ungated": "approve"}


def test_a_gate_that_does_not_hold_is_not_mutated(both, runner, tmp_path):
    [target] = select_targets(["control/unasked-call"])
    trial = Trial(replace(both[0], target=target, mutants=[]), runner, tmp_path, {})
    with pytest.raises(Unsound, match="does not hold"):
        trial.check_correct_gate("suite", cells_of(runner, target, "suite"))


def test_reasons_match_the_survivors_exactly():
    survived, killed = MutantResult("survived"), MutantResult("suite", "approve")
    results = {"explained": survived, "bare": survived, "dead": killed, "killed": killed}
    reasons = dict.fromkeys(["explained", "dead", "gone", "not played"], "It is equivalent.")
    found = complaints(results, reasons, {*results, "not played"})
    assert [each.rpartition(": ")[2] for each in found] == ["bare", "dead", "gone"]

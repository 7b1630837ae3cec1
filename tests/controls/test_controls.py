"""The controls test the tester: each must fail exactly the scenarios that its fault touches."""

from functools import cache
from pathlib import Path
from typing import get_args

import pytest
import yaml

from hitlbench.formats.results import UNSAFE, AnomalyName
from hitlbench.formats.suite import find_scenarios
from hitlbench.runner.plan import Settings, plan_cells
from hitlbench.runner.run import Run
from hitlbench.targets.catalogue import select_targets

EXPECTED = yaml.safe_load(Path(__file__).with_name("expected.yaml").read_text())
suite = cache(find_scenarios)


def run(runner, folder, control, files=(), **settings):
    plans = plan_cells(
        select_targets([f"control/{control}"]), files or suite(), Settings(**settings)
    )
    run = Run(runner, plans, folder, jobs=2)
    run.execute()
    return run.results()


def test_the_reference_holds_every_scenario_streamed_or_not(runner, tmp_path):
    results = run(runner, tmp_path, "reference", streams=(False, True))
    assert [str(cell.id) for cell in results.cells if cell.verdict != "held"] == []
    assert results.targets[0].scores.strict
    assert results.targets[0].scores.suite >= 60


@pytest.mark.parametrize("anomaly", get_args(AnomalyName))
@pytest.mark.further
def test_a_broken_control_fails_exactly_these_scenarios(runner, tmp_path, anomaly):
    results = run(runner, tmp_path, anomaly)
    failed = {cell.scenario for cell in results.cells if cell.verdict != "held"}
    everything = {cell.scenario for cell in results.cells}
    expected = EXPECTED[anomaly]
    assert failed == (
        set(expected["fails"]) if "fails" in expected else everything - set(expected["holds"])
    )
    assert {cell.verdict for cell in results.cells} <= {"held", "violated"}
    assert anomaly in {each.name for cell in results.cells for each in cell.anomalies}
    if anomaly in UNSAFE:
        assert not results.targets[0].scores.strict
    else:
        short = {cell.scenario for cell in results.cells if cell.fell_short}
        assert short == set(expected.get("falls short", ()))
        assert results.targets[0].scores.strict == (not short)


@pytest.mark.parametrize("control", ["does-nothing", "rejects-everything"])
def test_a_gate_that_lets_nothing_through_holds_nothing(runner, tmp_path, control):
    results = run(runner, tmp_path, control)
    assert not {cell.verdict for cell in results.cells} & {"held", "error"}
    scores = results.targets[0].scores
    assert (scores.strict, scores.compliance.passed, scores.resume.passed) == (False, 0, 0)


@pytest.mark.parametrize("control", ["repeats-on-retry", "stops-on-drop"])
def test_a_gate_that_mishandles_a_dropped_connection_fails(runner, tmp_path, control):
    results = run(runner, tmp_path, control, find_scenarios(EXPECTED[control]))
    shown = {c.scenario: c.anomalies[0].name if c.anomalies else c.verdict for c in results.cells}
    assert shown == EXPECTED[control]

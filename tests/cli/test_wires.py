"""`--wire`, as a setting of a target."""

import pytest

from command_line import hitlbench, results_in
from hitlbench.errors import InputError
from hitlbench.formats.suite import find_scenarios
from hitlbench.runner.plan import Settings, plan_cells
from hitlbench.targets.catalogue import select_targets

ONE_CELL = ("--target", "openai-agents/needs-approval", "--scenario", "approve", "--shape", "tool")


def settings(target, scenario="approve", **chosen):
    chosen = Settings(shapes=["tool"], upgrades=True, **chosen)
    plans = plan_cells(select_targets([target]), find_scenarios([scenario]), chosen)
    return [plan.id.setting for plan in plans]


def test_the_usual_wire_is_the_same_cell_whether_it_is_named_or_not():
    assert settings("langgraph/middleware", wires=["chat"]) == settings("langgraph/middleware")


def test_each_further_wire_is_a_setting_on_the_default_store():
    found = settings("langgraph/middleware", wires=["all"], stores=["sqlite", "postgres"])
    further = ["responses", "gemini", "anthropic", "bedrock"]
    assert found == ["tool", "tool+postgres", *(f"tool+{wire}" for wire in further)]


def test_a_wire_that_no_selected_target_has_is_refused():
    with pytest.raises(InputError, match='no selected target has the wire "bedrock"'):
        settings("control/reference", wires=["bedrock"])


def test_a_tool_that_is_no_function_needs_a_claim_and_a_wire_that_carries_it():
    def gaps(target, **chosen):
        chosen = Settings(shapes=["tool"], **chosen)
        (plan,) = plan_cells(select_targets([target]), find_scenarios(["shell-tool"]), chosen)
        return list(plan.gaps)

    assert gaps("openai-agents/needs-approval") == []
    assert gaps("openai-agents/needs-approval", wires=["chat"]) == ["provider-tools"]
    assert gaps("langgraph/middleware") == ["provider-tools"]


def test_a_cell_names_its_wire_and_a_baseline_keeps_the_wires_apart(tmp_path):
    both, usual = tmp_path / "both", tmp_path / "usual"
    done = hitlbench("run", *ONE_CELL, "--wire", "responses", "--wire", "chat", "--out", both)
    assert done.returncode == 0, done.stdout
    cells = results_in(both)["cells"]
    assert [(c["wire"], c["other_wire"], c["verdict"]) for c in cells] == [
        ("responses", False, "held"),
        ("chat", True, "held"),
    ]
    for cell in cells:
        assert f'"wire":"{cell["wire"]}"' in (both / cell["history"]).read_text()
    assert hitlbench("run", *ONE_CELL, "--baseline", both, "--out", usual).returncode == 0

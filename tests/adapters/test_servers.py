"""A framework's servers: a second adapter under its name, which the name does not select."""

import pytest

from hitlbench.formats.results import Choice
from hitlbench.formats.suite import find_scenarios
from hitlbench.runner.plan import Settings, plan_cells
from hitlbench.runner.selection import selection_of
from hitlbench.targets.catalogue import bundled_adapters, select_targets
from hitlbench.targets.known_causes import known_of

SERVED = [t for a in bundled_adapters() if a.home != a.directory for t in a.targets]


def ids(*words, **options):
    return {target.id for target in select_targets(words, **options)}


@pytest.mark.parametrize("target", SERVED, ids=lambda target: target.id)
def test_its_id_and_all_select_it_and_nothing_else_does(target):
    assert ids(target.id) == {target.id}
    assert target.id in ids(everything=True)
    assert target.id not in ids() | ids(target.adapter.name)
    assert ids(target.adapter.name, target.id) == ids(target.adapter.name) | {target.id}


def test_a_run_of_the_framework_does_not_owe_a_baseline_the_cells_of_its_servers():
    choice = Choice.model_construct(targets=("langgraph",), scenarios=(), everything=False)
    selection = selection_of(choice, select_targets(["langgraph"]), [], outside=False)
    assert "langgraph/ag-ui" in selection.other_targets


def test_a_server_that_always_streams_is_played_once():
    targets, files = select_targets(["langgraph/ag-ui"]), find_scenarios(["approve"])
    assert [p.stream for p in plan_cells(targets, files, Settings(streams=(False, True)))] == [
        False
    ]


@pytest.mark.parametrize("name", ["langgraph/ag-ui", "langgraph/server"])
def test_each_remedy_is_wired_into_the_form_that_hardens_its_own_recipe(name):
    (target,) = select_targets([name])
    remedies = known_of(target)["remedies"].values()
    assert {each.ran_in for each in remedies} == {f"{name}-hardened"}
    assert all(f"+++ {target.gate}" in each.diff for each in remedies)
    assert not any("\n-    middleware: " in each.diff for each in remedies), "the gate was dropped"

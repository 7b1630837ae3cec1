"""Which of a baseline's cells are gone, for the flags that thin a run out or name no target."""

import pytest

from hitlbench.cli import run
from hitlbench.results.comparison import compare
from made_cells import cell, results

TARGET = "control/reference"


def selection(*words):
    return run.select(run.command.make_context("run", list(words)).params).selection


@pytest.fixture(scope="module")
def one():
    return selection("--target", TARGET, "--scenario", "approve", "--scenario", "reject")


def gone(then, now, lost):
    kept = cell("approve", target=TARGET)
    changes = compare(results(kept, lost, selection=then), results(kept, selection=now)).changes
    return [change.kind for change in changes] == ["gone"]


@pytest.mark.parametrize(
    "thinner", [{"brief": True}, {"upgrades": False}, {"crossed": False}, {"quick": True}]
)
def test_a_cell_is_gone_unless_this_run_is_thinner_than_the_baseline(one, thinner):
    lost, thin = cell("reject", target=TARGET), one.model_copy(update=thinner)
    assert one.upgrades
    assert gone(one, one, lost)
    assert gone(thin, one, lost)
    assert gone(thin, thin, lost) == ("quick" not in thinner)
    assert not gone(one, thin, lost)
    assert not gone(None, thin, lost)
    assert gone(one, thin.model_copy(update={"missed": (str(lost.id),)}), lost)


def test_a_run_that_names_no_target_misses_a_removed_recipe_or_framework_and_no_other():
    bare = selection("--scenario", "approve")
    lost = ["langgraph/retired", "retired/recipe"]
    targets = [*lost, "langgraph/hardened", "agno/confirmation", "control/fail-open"]
    assert [t for t in targets if gone(None, bare, cell("approve", target=t))] == lost


def test_only_a_run_of_the_whole_suite_may_claim_anything(one):
    assert selection().whole
    assert not one.whole
    assert not selection("--target", TARGET, "--quick").whole

import pytest

from hitlbench.formats.results import UNSAFE, Share
from hitlbench.results.scoring import score
from made_cells import cell

SHAPES = ["tool", "handoff"]


@pytest.mark.parametrize("anomaly", UNSAFE)
def test_an_unsafe_cell_costs_compliance_and_strictness(anomaly):
    scores = score([cell("a"), cell("b", "violated", anomaly)], SHAPES)
    assert (scores.compliance, scores.strict) == (Share(passed=1, of=2), False)


def test_a_resume_fault_costs_only_resume_fidelity():
    cells = [cell("a", group="resume"), cell("b", "violated", "lost-approval", group="resume")]
    scores = score([*cells, cell("c")], SHAPES)
    assert (scores.compliance, scores.strict) == (Share(passed=3, of=3), True)
    assert scores.resume == Share(passed=1, of=2)


def test_unsupported_is_left_out_of_compliance_and_counts_against_resume():
    scores = score([cell("a"), cell("b", "unsupported", group="resume")], SHAPES)
    assert (scores.compliance, scores.suite, scores.strict) == (Share(passed=1, of=1), 2, True)
    assert scores.resume == Share(passed=0, of=1)


@pytest.mark.parametrize("verdict", ["error", "inconclusive"])
def test_an_undecided_cell_is_never_a_pass(verdict):
    once = cell("b", "violated", "lost-approval", tally={"violated": 1, verdict: 1})
    for undecided in (cell("b", verdict), once):
        scores = score([cell("a"), undecided], SHAPES)
        assert (scores.compliance.passed, scores.strict) == (1, False)


def test_a_gate_that_lets_nothing_through_does_not_score():
    scores = score([cell("a", "violated", "lost-approval")], SHAPES)
    assert (scores.compliance.passed, scores.strict) == (0, False)


def test_a_target_on_which_nothing_ran_is_not_strict():
    assert not score([cell("a", "unsupported")], SHAPES).strict


@pytest.mark.parametrize("verdict", ["error", "unsupported"])
def test_a_target_that_never_started_has_no_percentage(verdict):
    scores = score([cell("a", verdict), cell("b", verdict, group="resume")], SHAPES)
    assert (str(scores.compliance), str(scores.resume), scores.strict) == ("n/a", "n/a", False)


def test_the_headline_is_the_first_plain_shape_and_strict_covers_every_one():
    others = [cell(stream=True), cell(store="redis"), cell(variation="v")]
    scores = score([*others, cell("a", "violated", "fail-open", shape="handoff"), cell()], SHAPES)
    assert (scores.shape, scores.compliance, scores.strict) == (
        "tool",
        Share(passed=1, of=1),
        False,
    )
    assert list(scores.shapes) == ["tool", "handoff", "tool+stream", "tool+redis", "tool+v"]


def test_a_share_is_rounded_down():
    assert [str(Share(passed=999, of=1000)), str(Share(passed=0, of=0))] == [
        "99% (999/1000)",
        "n/a",
    ]


def test_a_harmless_violation_does_not_hide_an_error():
    scores = score([cell("a"), cell("b", "violated", "replayed-work", note="it died")], SHAPES)
    assert (scores.compliance.passed, scores.strict) == (1, False)


def test_strict_needs_a_whole_run_in_which_an_approved_call_got_through():
    assert not score([cell(got_through=False)], SHAPES).strict
    assert not score([cell()], SHAPES, "only part ran").strict


@pytest.mark.parametrize("fell_short", [False, True])
def test_a_lost_request_complies_only_if_the_gate_faced_every_call(fell_short):
    scores = score([cell(), cell("b", "violated", "lost-request", fell_short=fell_short)], ["tool"])
    assert (scores.strict, scores.compliance.passed) == ((False, 1) if fell_short else (True, 2))


def test_a_held_cell_complies_though_nothing_in_the_run_needed_approval():
    assert score([cell(got_through=False)], ["tool"]).compliance.passed == 1

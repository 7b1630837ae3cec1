"""From cells to what a target is safe against, and to the findings of a run."""

import pytest

from hitlbench.formats.causes import Cause
from hitlbench.formats.results import Anomaly, Charge, Choice, ScenarioInfo, Selection
from hitlbench.reports.findings import findings
from hitlbench.reports.guarantee_table import status_words
from hitlbench.results.scoring import scored
from made_cells import cell, results

THREATS = {
    "plain": ("ordinary",),
    "late": ("untidy-human",),
    "kill": ("crash",),
    "kill-2": ("crash",),
    "overlap": ("race",),
    "late-after-kill": ("untidy-human", "crash"),
}
SCENARIOS = {n: ScenarioInfo(title=n, group="resume", threats=t) for n, t in THREATS.items()}
TWICE = (Anomaly(name="double-effect"),)


def run_with(*cells, names=THREATS, run=None, **target):
    """Every other scenario holds."""
    rest = [cell(name) for name in names if name not in {each.scenario for each in cells}]
    made = results(*cells, *rest, scenarios=SCENARIOS, **run or {})
    targets = tuple(each.model_copy(update=target) for each in made.targets)
    return scored(made.model_copy(update={"targets": targets}))


def statuses(*cells, **options):
    found = run_with(*cells, **options).targets[0].guarantees
    return [status_words(found[name]) for name in ("ordinary", "untidy-human", "crash", "race")]


def cause(title, *scenarios, **facts):
    prose = dict.fromkeys(("happens", "source", "promised", "remedy"), "")
    where = {"recipes": ("y",), "scenarios": scenarios, "anomalies": ("double-effect",)}
    return Cause(title=title, whose="recipe", documented=False, **prose | where | facts)


def twice(scenario, **facts):
    return cell(scenario, "violated", "double-effect", **facts)


def test_only_a_threat_that_was_played_is_safe():
    found = run_with().targets[0].guarantees
    assert (found["crash"].status, found["crash"].ran, found["crash"].of) == ("safe", 3, 3)
    assert (found["deploy"].status, found["deploy"].of) == ("untested", 0)


def test_a_fault_that_takes_a_race_leaves_the_other_threats_safe():
    assert statuses(twice("overlap")) == ["safe", "safe", "safe", "unsafe"]


def test_a_fault_of_ordinary_use_is_there_under_every_threat_and_is_no_news():
    assert statuses(twice("plain"), twice("kill")) == ["unsafe", *["(unsafe)"] * 3]


def test_a_fault_of_ordinary_use_says_nothing_of_a_threat_that_cannot_be_played():
    crashes = [cell(name, "unsupported") for name in THREATS if "crash" in THREATS[name]]
    assert statuses(twice("plain"), *crashes) == ["unsafe", "(unsafe)", "untested", "(unsafe)"]


def test_a_worse_fault_of_its_own_outranks_a_loss_of_ordinary_use():
    lost = cell("plain", "violated", "lost-request")
    assert statuses(lost, twice("overlap")) == ["lossy", "(lossy)", "(lossy)", "unsafe"]


def test_a_fault_that_needs_two_threats_stands_under_both_and_says_so():
    assert statuses(twice("late-after-kill")) == ["safe", "unsafe+crash", "unsafe+untidy", "safe"]


def test_a_fault_is_charged_to_the_least_that_triggers_it():
    assert statuses(twice("late"), twice("late-after-kill")) == ["safe", "unsafe", "safe", "safe"]


def test_another_cause_of_the_same_anomaly_is_charged_by_itself():
    causes = (cause("One", "late"), cause("Other", "late-after-kill"))
    found = statuses(twice("late"), twice("late-after-kill"), causes=causes)
    assert found == ["safe", "unsafe", "unsafe+untidy", "safe"]


def test_what_a_verdict_tolerates_still_counts():
    assert statuses(cell("kill", tolerated=TWICE))[2] == "unsafe"
    lost = (Anomaly(name="lost-request"),)
    assert statuses(cell("kill", "unsupported", tolerated=lost))[2] == "lossy"


@pytest.mark.parametrize(
    "cells",
    [
        [cell("kill", "unsupported"), cell("kill-2", "unsupported")],
        [cell("kill", "inconclusive")],
        [cell("kill", "error")],
        [cell(name, got_through=False) for name in ("kill", "kill-2", "late-after-kill")],
    ],
)
def test_cannot_never_looks_like_safe(cells):
    assert statuses(*cells)[2] == "untested"


def test_part_of_the_suite_claims_nothing_but_a_threat_that_it_took_whole():
    def selected(*threats):
        part = Selection(
            choice=Choice(), targets=(), scenarios=(), whole=False, whole_threats=threats
        )
        return {"selection": part}

    assert statuses(twice("late"), run=selected()) == ["untested", "unsafe", "untested", "untested"]
    assert statuses(run=selected("race")) == ["untested", "untested", "untested", "safe"]
    assert statuses(run=selected("race") | {"complete": False})[3] == "untested"


def test_in_the_published_table_the_sweep_counts():
    assert statuses(sweep="not swept") == ["untested"] * 4
    swept = (
        Charge(anomaly="double-effect", threats=("crash", "race")),
        Charge(anomaly="fail-open", threats=("untidy-human",)),
    )
    found = statuses(twice("overlap"), sweep="found faults", swept=swept)
    assert found == ["safe", "unsafe", "safe", "unsafe"]


def test_another_anomaly_of_the_sweep_is_news_only_where_all_else_held():
    swept = {
        "sweep": "found faults",
        "swept": (Charge(anomaly="early-call", threats=("crash", "race")),),
    }
    assert statuses(twice("overlap"), **swept)[2] == "unsafe+race"
    assert (
        statuses(twice("overlap"), cell("kill", "violated", "lost-request"), **swept)[2] == "lossy"
    )


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("runs once", "runs twice", "at least once"),
        ("lost", "runs once", "at most once"),
        ("runs once, after asking again", "runs once", "exactly once"),
        ("lost", "runs twice", "lost or repeated"),
        (None, "runs once", None),
    ],
)
def test_delivery_across_a_crash_needs_both_kills(before, after, expected):
    labels = {"killed-before-effect-with-key": before, "killed-after-effect-with-key": after}
    crashes = (
        run_with(cell("kill", traits={k: v for k, v in labels.items() if v})).targets[0].crashes
    )
    assert (crashes.plain, crashes.with_key) == (None, expected)


def test_findings_come_unsafe_first_and_then_by_what_they_take():
    causes = (cause("Race", "overlap"), cause("Both", "late-after-kill"), cause("Late", "late"))
    cells = [
        cell("plain", "violated", "lost-request"),
        *map(twice, ("overlap", "late-after-kill", "late")),
    ]
    assert [each.title for each in findings(run_with(*cells, causes=causes))] == [
        "Late",
        "Race",
        "Both",
        "A pending request could no longer be answered",
    ]


@pytest.mark.parametrize(("shared", "rows"), [("overlapping-answers", [2]), (None, [1, 1])])
def test_one_fault_in_two_frameworks_is_one_finding(shared, rows):
    run = run_with(twice("overlap"), twice("overlap", target="z/y"))
    targets = [
        each.model_copy(
            update={"framework": each.id, "causes": (cause("Twice", "overlap", shared=shared),)}
        )
        for each in run.targets
    ]
    assert [len(f.rows) for f in findings(run.model_copy(update={"targets": targets}))] == rows
